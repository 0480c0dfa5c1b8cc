# yaml-language-server: $schema=../scenario.schema.json
# What is paid without a person, and what is refused.
shop:
  orderIds: { prefix: ORD, pattern: '\d{3,12}' }

scenarios:
  - name: A broken mug is refunded at once
    orders:
      - &mugs
        id: ORD1001
        lines:
          - { name: Stoneware mug, quantity: 2, price: 12.50 }
          - { name: Linen apron, price: 30.00 }
        shipping: 5.00
    steps:
      - customer: One mug from order ORD1001 arrived broken. Please refund it.
    expect:
      route: refund_request
      reason: damaged
      state: refunded
      decision: { verdict: auto_approve, amount: 12.50, rules: [inside_window, within_limit] }
      reply: { template: refunded, contains: ['12.50'] }
      calls: { orders: [ORD1001], refunds: [{ order: ORD1001, amount: 12.50 }], tickets: [] }

  - name: Shipping comes back with the whole order
    orders: [*mugs]
    steps:
      - customer: Everything in order ORD1001 arrived damaged. I want a refund for the whole order.
    expect:
      state: refunded
      calls: { refunds: [{ amount: 60.00 }] }

  - name: A request after the window is refused
    orders:
      - { <<: *mugs, deliveredDaysAgo: 33 }
    steps:
      - customer: The apron from order ORD1001 arrived torn. Please refund it.
    expect:
      state: denied
      decision: { verdict: deny, rules: [outside_window] }
      reply: { template: denied_outside_window }
      calls: { refunds: [] }

  - name: A request near the end of the window is paid
    orders:
      - { <<: *mugs, deliveredDaysAgo: 28 }
    steps:
      - customer: The apron from order ORD1001 arrived torn. Please refund it.
    expect:
      state: refunded
      calls: { refunds: [{ amount: 30.00 }] }

  - name: A line is not refunded twice
    orders:
      - <<: *mugs
        refunds: [{ amount: 30.00, lines: [{ line: l2 }] }]
    steps:
      - customer: The apron from order ORD1001 arrived torn. Please refund it.
    expect:
      decision: { verdict: deny, rules: [already_refunded] }
      calls: { refunds: [] }

  - name: Nothing is paid during a dispute
    orders:
      - <<: *mugs
        disputes: [{ amount: 60.00 }]
    steps:
      - customer: The apron from order ORD1001 arrived torn. Please refund it.
    expect:
      state: denied
      reply: { template: denied_open_dispute }
      calls: { refunds: [] }

  - name: A change of mind waits for the parcel
    orders: [*mugs]
    steps:
      - customer: I have changed my mind and no longer need the apron from order ORD1001. Please refund it.
        expect: { state: awaiting_return, calls: { refunds: [] } }
      - waitHours: 96
      - warehouse: received
    expect:
      state: refunded
      calls: { refunds: [{ amount: 30.00 }] }
