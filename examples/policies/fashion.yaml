# yaml-language-server: $schema=../policy.schema.json
# A starter for clothes and shoes: many returns for fit, paid once the parcel is back.
# It is not legal advice. Check the windows against the consumer law where you sell.
window:
  days: 30
  timeZone: America/New_York
  byReason: { defective: 180 }

finalSale:
  categories: [clearance, swimwear, underwear]
  exceptFor: [damaged, defective, wrong_item, not_received]

limits:
  USD: { automaticUpTo: 150.00, twoReviewersAbove: 1000.00 }

review:
  otherRefunds: { count: 6, days: 30 }
  refundedValue: { days: 30, above: { USD: 600.00 } }
  disputes: { count: 1, days: 365 }
  notReceivedClaims: { count: 1, days: 180 }

waitFor:
  confirmation: [chat, phone]
  return: [changed_mind, wrong_item, not_as_described]

shipping:
  refund: never
  alwaysFor: [damaged, defective, wrong_item, not_received]

rules:
  - id: repeated_damage
    when: reason == "damaged" && history.filter(e, e.reason == "damaged" && e.daysAgo < 90).size() >= 2
    verdict: review
    because: A third claim for damage in 90 days, and damage needs no return.

examples:
  - name: Jeans that do not fit are refunded when they are back, without shipping
    given: { price: 80.00, shipping: 6.00, reason: changed_mind, daysSinceDelivery: 30 }
    expect: { verdict: auto_approve, amount: 80.00, waitsFor: [return] }
  - name: One day later is too late
    given: { price: 80.00, reason: changed_mind, daysSinceDelivery: 31 }
    expect: { verdict: deny, rule: outside_window }
  - name: Swimwear is a final sale
    given: { price: 40.00, category: swimwear, reason: changed_mind }
    expect: { verdict: deny, rule: final_sale }
  - name: Unless it came torn
    given: { price: 40.00, shipping: 6.00, category: swimwear, reason: damaged }
    expect: { verdict: auto_approve, amount: 46.00, waitsFor: [] }
  - name: A third claim for damage goes to a reviewer
    given:
      price: 40.00
      otherRefunds: [{ daysAgo: 20, reason: damaged }, { daysAgo: 70, reason: damaged }]
    expect: { verdict: review, rule: repeated_damage }
