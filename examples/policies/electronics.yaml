# yaml-language-server: $schema=../policy.schema.json
# A starter for electronics: a short window for a change of mind, and a long one for faults.
# It is not legal advice. Check the windows and the fee against the consumer law where you sell.
window:
  days: 15
  timeZone: America/Los_Angeles
  byCategory: { accessories: 30 }
  byReason: { defective: 365 }

finalSale:
  categories: [software, gift_cards]

limits:
  USD: { automaticUpTo: 75.00, twoReviewersAbove: 800.00 }

review:
  otherRefunds: { count: 2, days: 30 }
  disputes: { count: 1, days: 365 }
  notReceivedClaims: { count: 1, days: 365 }
  failedVerifications: 1

waitFor:
  confirmation: [chat, phone]
  return: [changed_mind, defective, wrong_item, not_as_described]

shipping:
  alwaysFor: [damaged, wrong_item]

restockingFeePercent:
  changed_mind: 15

rules:
  - id: lost_but_delivered
    when: reason == "not_received" && orderStatus == "delivered" && amount > 200
    verdict: two_reviewers
    because: The carrier says that it was delivered. Ask for its proof first.

examples:
  - name: A change of mind costs the restocking fee
    given: { price: 60.00, reason: changed_mind, daysSinceDelivery: 10 }
    expect: { verdict: auto_approve, amount: 51.00, waitsFor: [return] }
  - name: A fault after ten months is covered
    given: { price: 60.00, reason: defective, daysSinceDelivery: 300 }
    expect: { verdict: auto_approve, amount: 60.00 }
  - name: A laptop that was delivered, and is claimed as lost, needs two people
    given: { price: 700.00, reason: not_received }
    expect: { verdict: review, reviewers: 2, rule: lost_but_delivered }
  - name: A currency with no limit goes to a reviewer
    given: { price: 10.00, currency: EUR }
    expect: { verdict: review, rule: no_limit }
