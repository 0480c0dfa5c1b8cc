# yaml-language-server: $schema=../policy.schema.json
# A starter for subscriptions, where each bill is an order and nothing is delivered or sent back.
# Makegood refunds a bill; it does not end the subscription.
# It is not legal advice. Check the windows against the consumer law where you sell.
window:
  days: 14
  from: order
  timeZone: Europe/London
  byCategory: { annual: 30 }

limits:
  GBP: { automaticUpTo: 40.00, twoReviewersAbove: 500.00 }
  EUR: { automaticUpTo: 45.00, twoReviewersAbove: 600.00 }
  USD: { automaticUpTo: 50.00, twoReviewersAbove: 600.00 }

review:
  otherRefunds: { count: 1, days: 180 }
  disputes: { count: 1, days: 365 }

waitFor:
  confirmation: [chat, phone]

rules:
  - id: serial_refunds
    when: reason in ["changed_mind", "cancelled"] && history.filter(e, e.kind != "dispute").size() >= 3
    verdict: deny
    because: Three bills have been refunded in a year already.

examples:
  - name: A forgotten renewal is refunded once
    given: { price: 12.00, reason: cancelled, daysSinceDelivery: null, daysSinceOrder: 5 }
    expect: { verdict: auto_approve, waitsFor: [] }
  - name: The second in half a year goes to a reviewer
    given: { price: 12.00, reason: cancelled, otherRefunds: [{ daysAgo: 60 }] }
    expect: { verdict: review, rule: frequent_refunds }
  - name: The fourth in a year is denied
    given:
      price: 12.00
      reason: cancelled
      otherRefunds: [{ daysAgo: 60 }, { daysAgo: 150 }, { daysAgo: 300 }]
    expect: { verdict: deny, rule: serial_refunds }
  - name: An annual plan has 30 days
    given: { price: 120.00, category: annual, reason: changed_mind, daysSinceOrder: 25 }
    expect: { verdict: review, reviewers: 1, rule: inside_window }
