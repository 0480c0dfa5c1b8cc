# Run by `npm run check:alerts`. Series have one sample a minute.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a service that stays down, and not one that restarts
    interval: 1m
    input_series:
      - series: up{job="makegood",instance="intake:4000"}
        values: 1 0x20
      - series: up{job="makegood",instance="audit:4000"}
        values: 1 1 1 0 1x20
      - series: up{job="other",instance="x"}
        values: 0x20
    alert_rule_test:
      - { alertname: ServiceDown, eval_time: 2m, exp_alerts: [] }
      - alertname: ServiceDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: page, job: makegood, instance: 'intake:4000' }
            exp_annotations:
              summary: intake:4000 does not answer.
              runbook: docs/runbook.md#servicedown

  - name: targets that have gone
    interval: 1m
    input_series:
      - series: up{job="makegood",instance="intake:4000"}
        values: 1x3 stale
    alert_rule_test:
      - { alertname: NothingScraped, eval_time: 8m, exp_alerts: [] }
      - alertname: NothingScraped
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: page, job: makegood }
            exp_annotations:
              summary: Prometheus has no Makegood targets, so no other alert can fire.
              runbook: docs/runbook.md#nothingscraped

  - name: a server that one replica has lost, and not one slow answer
    interval: 1m
    input_series:
      - series: makegood_reading_ok{service="intake",reading="queues",instance="a"}
        values: 1 0x20
      - series: makegood_reading_ok{service="intake",reading="queues",instance="b"}
        values: 1x20
      - series: makegood_reading_ok{service="audit",reading="outbox"}
        values: 1 1 1 1 0 1x20
    alert_rule_test:
      - { alertname: ServerUnreachable, eval_time: 2m, exp_alerts: [] }
      - alertname: ServerUnreachable
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: page, service: intake, reading: queues }
            exp_annotations:
              summary: intake cannot read its queues.
              runbook: docs/runbook.md#serverunreachable

  - name: an event that ages in the outbox, and not a job
    interval: 1m
    input_series:
      - series: makegood_outbox_age_seconds{service="approval",kind="event"}
        values: 0+60x20
      - series: makegood_outbox_age_seconds{service="intake",kind="job"}
        values: 0+60x20
    alert_rule_test:
      - { alertname: EventsUnpublished, eval_time: 4m, exp_alerts: [] }
      - alertname: EventsUnpublished
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: page, service: approval }
            exp_annotations:
              summary: approval has events that it cannot publish.
              runbook: docs/runbook.md#eventsunpublished

  - name: a job that never finishes, and not a slow one
    interval: 1m
    input_series:
      - series: makegood_outbox_age_seconds{service="approval",kind="job"}
        values: 0+60x30
      - series: makegood_outbox_age_seconds{service="intake",kind="job"}
        values: 0+60x15 0x15
    alert_rule_test:
      - { alertname: JobsUnfinished, eval_time: 18m, exp_alerts: [] }
      - alertname: JobsUnfinished
        eval_time: 22m
        exp_alerts:
          - exp_labels: { severity: page, service: approval }
            exp_annotations:
              summary: A job that approval sent is long overdue.
              runbook: docs/runbook.md#jobsunfinished

  - name: a queue that stays deep, and not a burst
    interval: 1m
    input_series:
      - series: makegood_queue_depth{service="intake",queue="jobs-intake"}
        values: 900x20
      - series: makegood_queue_depth{service="approval",queue="jobs-approval"}
        values: 5000x5 0x15
    alert_rule_test:
      - { alertname: QueueBacklog, eval_time: 5m, exp_alerts: [] }
      - alertname: QueueBacklog
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: ticket, service: intake, queue: jobs-intake }
            exp_annotations:
              summary: jobs-intake is not keeping up.
              runbook: docs/runbook.md#queuebacklog

  - name: lag that stays, and not replicas that each report the same small lag
    interval: 1m
    input_series:
      - series: makegood_consumer_lag{service="audit"}
        values: 300+50x20
      - series: makegood_consumer_lag{service="intake",instance="a"}
        values: 150x20
      - series: makegood_consumer_lag{service="intake",instance="b"}
        values: 150x20
    alert_rule_test:
      - { alertname: ConsumerLagging, eval_time: 5m, exp_alerts: [] }
      - alertname: ConsumerLagging
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: page, service: audit }
            exp_annotations:
              summary: audit is falling behind its events.
              runbook: docs/runbook.md#consumerlagging

  - name: a dead letter
    interval: 1m
    input_series:
      - series: makegood_dead_letters{service="intake",shop="pottery"}
        values: 0 0 1x20
      - series: makegood_dead_letters{service="intake",shop="outlet"}
        values: 0x20
    alert_rule_test:
      - { alertname: DeadLetters, eval_time: 1m, exp_alerts: [] }
      - alertname: DeadLetters
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: ticket, service: intake, shop: pottery }
            exp_annotations:
              summary: intake has given up on a message of pottery.
              runbook: docs/runbook.md#deadletters

  - name: one refund that stays in doubt, and not a stream of brief ones
    interval: 1m
    input_series:
      - series: makegood_refund_in_doubt_age_seconds{shop="pottery"}
        values: 0+60x20
      - series: makegood_refund_in_doubt_age_seconds{shop="outlet"}
        values: 2x20
    alert_rule_test:
      - { alertname: RefundInDoubt, eval_time: 10m, exp_alerts: [] }
      - alertname: RefundInDoubt
        eval_time: 13m
        exp_alerts:
          - exp_labels: { severity: page, shop: pottery }
            exp_annotations:
              summary: A refund of pottery was sent over ten minutes ago and has no outcome.
              runbook: docs/runbook.md#refundindoubt

  - name: an action that stays open, and not one that closes by itself
    interval: 1m
    input_series:
      - series: makegood_uncertain_actions{shop="pottery"}
        values: 1x20
      - series: makegood_uncertain_actions{shop="outlet"}
        values: 1x3 0x17
    alert_rule_test:
      - { alertname: UncertainAction, eval_time: 3m, exp_alerts: [] }
      - alertname: UncertainAction
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: page, shop: pottery }
            exp_annotations:
              summary: A payment of pottery needs a person to settle it.
              runbook: docs/runbook.md#uncertainaction

  - name: a long hold, and not a short pause
    interval: 1m
    input_series:
      - series: makegood_refunds_held{shop="pottery"}
        values: 4x40
      - series: makegood_refunds_held{shop="outlet"}
        values: 4x10 0x30
    alert_rule_test:
      - { alertname: RefundsHeld, eval_time: 10m, exp_alerts: [] }
      - alertname: RefundsHeld
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: ticket, shop: pottery }
            exp_annotations:
              summary: Approved refunds of pottery are being held back.
              runbook: docs/runbook.md#refundsheld

  - name: several failures, and not one
    interval: 1m
    input_series:
      - series: makegood_refunds_total{shop="pottery",outcome="failed"}
        values: 0x35 1 2 3x10
      - series: makegood_refunds_total{shop="outlet",outcome="failed"}
        values: 0x35 1x12
      - series: makegood_refunds_total{shop="outlet",outcome="succeeded"}
        values: 0+9x48
    alert_rule_test:
      - { alertname: RefundsFailing, eval_time: 37m, exp_alerts: [] }
      - alertname: RefundsFailing
        eval_time: 41m
        exp_alerts:
          - exp_labels: { severity: page, shop: pottery }
            exp_annotations:
              summary: The provider keeps refusing refunds of pottery.
              runbook: docs/runbook.md#refundsfailing

  - name: an overdue review
    interval: 1m
    input_series:
      - series: makegood_reviews_overdue{shop="pottery"}
        values: 2x20
      - series: makegood_reviews_overdue{shop="outlet"}
        values: 0x20
    alert_rule_test:
      - { alertname: ReviewsOverdue, eval_time: 10m, exp_alerts: [] }
      - alertname: ReviewsOverdue
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: ticket, shop: pottery }
            exp_annotations:
              summary: Reviews of pottery are past their deadline.
              runbook: docs/runbook.md#reviewsoverdue

  - name: a webhook that is refused for an hour, and not one that is taken on a retry
    interval: 1m
    input_series:
      - series: makegood_webhook_pending_age_seconds{shop="pottery"}
        values: 0+60x70
      - series: makegood_webhook_pending_age_seconds{shop="outlet"}
        values: 0+60x35 0x35
    alert_rule_test:
      - { alertname: WebhooksFailing, eval_time: 60m, exp_alerts: [] }
      - alertname: WebhooksFailing
        eval_time: 67m
        exp_alerts:
          - exp_labels: { severity: ticket, shop: pottery }
            exp_annotations:
              summary: A webhook of pottery has not been taken for an hour.
              runbook: docs/runbook.md#webhooksfailing

  - name: a high share of failures, and neither a low share nor a lone failure
    interval: 1m
    input_series:
      - series: makegood_call_errors_total{shop="pottery",target="outside",call="read_order"}
        values: 0+5x20
      - series: makegood_calls_total{shop="pottery",target="outside",call="read_order",outcome="timeout"}
        values: 0+5x20
      - series: makegood_calls_total{shop="pottery",target="outside",call="read_order",outcome="answered"}
        values: 0+5x20
      - series: makegood_call_errors_total{shop="pottery",target="provider",call="send"}
        values: 0+1x20
      - series: makegood_calls_total{shop="pottery",target="provider",call="send",outcome="receipt"}
        values: 0+100x20
      - series: makegood_call_errors_total{shop="outlet",target="provider",call="send"}
        values: 0 1x20
      - series: makegood_calls_total{shop="outlet",target="provider",call="send",outcome="unknown"}
        values: 0 1x20
    alert_rule_test:
      - { alertname: CallsFailing, eval_time: 4m, exp_alerts: [] }
      - alertname: CallsFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: page, shop: pottery, target: outside, call: read_order }
            exp_annotations:
              summary: Over a quarter of the read_order calls of pottery fail.
              runbook: docs/runbook.md#callsfailing

  - name: a slow shop, and not a model, which may be slow
    interval: 1m
    input_series:
      - series: makegood_call_duration_seconds_bucket{shop="pottery",target="outside",call="read_order",le="5"}
        values: 0+5x30
      - series: makegood_call_duration_seconds_bucket{shop="pottery",target="outside",call="read_order",le="10"}
        values: 0+10x30
      - series: makegood_call_duration_seconds_bucket{shop="pottery",target="outside",call="read_order",le="+Inf"}
        values: 0+10x30
      - series: makegood_call_duration_seconds_bucket{shop="pottery",target="model",call="reply.drafted",le="5"}
        values: 0+5x30
      - series: makegood_call_duration_seconds_bucket{shop="pottery",target="model",call="reply.drafted",le="10"}
        values: 0+10x30
      - series: makegood_call_duration_seconds_bucket{shop="pottery",target="model",call="reply.drafted",le="+Inf"}
        values: 0+10x30
      - series: makegood_call_duration_seconds_bucket{shop="pottery",target="provider",call="send",le="5"}
        values: 0+10x30
      - series: makegood_call_duration_seconds_bucket{shop="pottery",target="provider",call="send",le="10"}
        values: 0+10x30
      - series: makegood_call_duration_seconds_bucket{shop="pottery",target="provider",call="send",le="+Inf"}
        values: 0+10x30
    alert_rule_test:
      - { alertname: CallsSlow, eval_time: 10m, exp_alerts: [] }
      - alertname: CallsSlow
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: ticket, shop: pottery, target: outside, call: read_order }
            exp_annotations:
              summary: One in ten read_order calls of pottery takes over 5 s.
              runbook: docs/runbook.md#callsslow

  - name: a service's own failures, and not its callers' mistakes
    interval: 1m
    input_series:
      - series: makegood_http_requests_total{service="intake",status="503"}
        values: 0+2x20
      - series: makegood_http_requests_total{service="intake",status="202"}
        values: 0+10x20
      - series: makegood_http_requests_total{service="audit",status="429"}
        values: 0+50x20
      - series: makegood_http_requests_total{service="audit",status="500"}
        values: 0+1x20
    alert_rule_test:
      - { alertname: RequestsFailing, eval_time: 4m, exp_alerts: [] }
      - alertname: RequestsFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: page, service: intake }
            exp_annotations:
              summary: intake fails over 5% of its requests.
              runbook: docs/runbook.md#requestsfailing
