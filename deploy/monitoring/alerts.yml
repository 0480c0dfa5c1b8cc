# Each alert has an entry in docs/runbook.md, and a test in alerts.test.yml.
# Gauges are taken with `max`, since every replica reports the same tables and queues.
groups:
  - name: makegood
    rules:
      - alert: ServiceDown
        expr: up{job="makegood"} == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: '{{ $labels.instance }} does not answer.'
          runbook: docs/runbook.md#servicedown

      - alert: NothingScraped
        expr: absent(up{job="makegood"})
        for: 5m
        labels: { severity: page }
        annotations:
          summary: 'Prometheus has no Makegood targets, so no other alert can fire.'
          runbook: docs/runbook.md#nothingscraped

      - alert: ServerUnreachable
        expr: min by (service, reading) (makegood_reading_ok) == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: '{{ $labels.service }} cannot read its {{ $labels.reading }}.'
          runbook: docs/runbook.md#serverunreachable

      - alert: EventsUnpublished
        expr: max by (service) (makegood_outbox_age_seconds{kind!="job"}) > 120
        for: 2m
        labels: { severity: page }
        annotations:
          summary: '{{ $labels.service }} has events that it cannot publish.'
          runbook: docs/runbook.md#eventsunpublished

      - alert: JobsUnfinished
        expr: max by (service) (makegood_outbox_age_seconds{kind="job"}) > 900
        for: 5m
        labels: { severity: page }
        annotations:
          summary: 'A job that {{ $labels.service }} sent is long overdue.'
          runbook: docs/runbook.md#jobsunfinished

      - alert: QueueBacklog
        expr: max by (service, queue) (makegood_queue_depth) > 500
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: '{{ $labels.queue }} is not keeping up.'
          runbook: docs/runbook.md#queuebacklog

      - alert: ConsumerLagging
        expr: max by (service) (makegood_consumer_lag) > 200
        for: 10m
        labels: { severity: page }
        annotations:
          summary: '{{ $labels.service }} is falling behind its events.'
          runbook: docs/runbook.md#consumerlagging

      - alert: DeadLetters
        expr: max by (service, shop) (makegood_dead_letters) > 0
        for: 1m
        labels: { severity: ticket }
        annotations:
          summary: '{{ $labels.service }} has given up on a message of {{ $labels.shop }}.'
          runbook: docs/runbook.md#deadletters

      - alert: RefundInDoubt
        expr: max by (shop) (makegood_refund_in_doubt_age_seconds) > 600
        for: 1m
        labels: { severity: page }
        annotations:
          summary: 'A refund of {{ $labels.shop }} was sent over ten minutes ago and has no outcome.'
          runbook: docs/runbook.md#refundindoubt

      - alert: UncertainAction
        expr: max by (shop) (makegood_uncertain_actions) > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: 'A payment of {{ $labels.shop }} needs a person to settle it.'
          runbook: docs/runbook.md#uncertainaction

      - alert: RefundsHeld
        expr: max by (shop) (makegood_refunds_held) > 0
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: 'Approved refunds of {{ $labels.shop }} are being held back.'
          runbook: docs/runbook.md#refundsheld

      - alert: RefundsFailing
        expr: sum by (shop) (increase(makegood_refunds_total{outcome="failed"}[30m])) > 2.5
        for: 1m
        labels: { severity: page }
        annotations:
          summary: 'The provider keeps refusing refunds of {{ $labels.shop }}.'
          runbook: docs/runbook.md#refundsfailing

      - alert: ReviewsOverdue
        expr: max by (shop) (makegood_reviews_overdue) > 0
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: 'Reviews of {{ $labels.shop }} are past their deadline.'
          runbook: docs/runbook.md#reviewsoverdue

      - alert: WebhooksFailing
        expr: max by (shop) (makegood_webhook_pending_age_seconds) > 3600
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: 'A webhook of {{ $labels.shop }} has not been taken for an hour.'
          runbook: docs/runbook.md#webhooksfailing

      - alert: CallsFailing
        expr: |
          sum by (shop, target, call) (increase(makegood_call_errors_total[10m])) > 3
          and
          sum by (shop, target, call) (increase(makegood_call_errors_total[10m]))
            / sum by (shop, target, call) (increase(makegood_calls_total[10m])) > 0.25
        for: 5m
        labels: { severity: page }
        annotations:
          summary: 'Over a quarter of the {{ $labels.call }} calls of {{ $labels.shop }} fail.'
          runbook: docs/runbook.md#callsfailing

      - alert: CallsSlow
        expr: |
          histogram_quantile(0.9,
            sum by (shop, target, call, le) (rate(makegood_call_duration_seconds_bucket{target!="model"}[10m]))
          ) > 5
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: 'One in ten {{ $labels.call }} calls of {{ $labels.shop }} takes over 5 s.'
          runbook: docs/runbook.md#callsslow

      - alert: RequestsFailing
        expr: |
          sum by (service) (increase(makegood_http_requests_total{status=~"5.."}[10m])) > 3
          and
          sum by (service) (increase(makegood_http_requests_total{status=~"5.."}[10m]))
            / sum by (service) (increase(makegood_http_requests_total[10m])) > 0.05
        for: 5m
        labels: { severity: page }
        annotations:
          summary: '{{ $labels.service }} fails over 5% of its requests.'
          runbook: docs/runbook.md#requestsfailing
