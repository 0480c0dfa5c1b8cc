# yaml-language-server: $schema=../scenario.schema.json
# What the customer hears when something outside fails.
shop:
  orderIds: { prefix: ORD, pattern: '\d{3,12}' }

scenarios:
  - name: A pending refund is not called paid until it is
    orders:
      - &vase
        id: ORD4001
        lines: [{ name: Blue vase, price: 45.00 }]
    endpoints: { provider: pending }
    steps:
      - customer: &broken The vase from order ORD4001 arrived broken. Please refund it.
        expect: { state: refunding, reply: { template: refund_pending } }
      - provider: succeeds
    expect:
      state: refunded
      calls: { refunds: [{ amount: 45.00 }] }

  - name: A failed refund goes to a person
    orders: [*vase]
    endpoints: { provider: fails }
    steps:
      - customer: *broken
    expect:
      state: escalated
      reply: { template: refund_failed }
      calls: { tickets: [refund_failed] }

  - name: Nothing is decided while the order API is down
    orders: [*vase]
    endpoints: { orders: down }
    steps:
      - customer: *broken
    expect:
      escalation: stuck
      decision: null
      calls: { refunds: [] }

  - name: The customer is told when no ticket could be opened
    endpoints: { createTicket: down }
    steps:
      - customer: I want to talk to a human being.
    expect:
      state: escalated
      reply: { template: handover_failed }
