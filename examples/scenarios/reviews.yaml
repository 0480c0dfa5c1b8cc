# yaml-language-server: $schema=../scenario.schema.json
# What a reviewer has to see.
shop:
  orderIds: { prefix: ORD, pattern: '\d{3,12}' }

scenarios:
  - name: A large refund waits for a reviewer
    orders:
      - &lamp
        id: ORD2001
        lines: [{ name: Brass floor lamp, price: 240.00 }]
    steps:
      - customer: &broken The lamp from order ORD2001 arrived broken. Please refund it.
        expect:
          state: awaiting_review
          decision: { verdict: review, amount: 240.00, rules: [above_limit] }
          reply: { omits: [limit] }
          calls: { refunds: [] }
      - reviewer: approves
    expect:
      state: refunded
      calls: { refunds: [{ amount: 240.00 }] }

  - name: A reviewer asks, and then pays less
    orders: [*lamp]
    steps:
      - customer: *broken
      - reviewer: asks
        question: Does it still light up?
        expect: { reply: { contains: ['Does it still light up?'] } }
      - customer: It does, only the shade is cracked.
      - { reviewer: approves, amount: 60.00 }
    expect:
      state: refunded
      calls: { refunds: [{ amount: 60.00 }] }

  - name: A very large refund needs two reviewers
    orders:
      - { <<: *lamp, lines: [{ name: Brass floor lamp, price: 1200.00 }] }
    steps:
      - customer: *broken
      - reviewer: approves
        expect: { state: awaiting_review, calls: null }
      - reviewer: approves
    expect: { state: refunded }

  - name: A fourth refund in a month goes to a reviewer, who rejects it
    orders:
      - { <<: *lamp, lines: [{ name: Desk lamp, price: 40.00 }] }
    history: [{ daysAgo: 4 }, { daysAgo: 12 }, { daysAgo: 25 }]
    steps:
      - customer: *broken
      - reviewer: rejects
    expect:
      state: denied
      decision: { rules: [frequent_refunds] }
      calls: { refunds: [] }

  - name: Only the extra charge of a double payment is refunded
    orders:
      - { <<: *lamp, payments: [{ amount: 240.00 }, { amount: 240.00 }] }
    steps:
      - customer: I was charged twice for order ORD2001. Please refund the duplicate charge.
        expect: { state: awaiting_review, decision: { rules: [duplicate_charge] } }
      - reviewer: approves
    expect:
      calls: { refunds: [{ amount: 240.00 }] }
