# yaml-language-server: $schema=../scenario.schema.json
# Questions, missing details, and who is told what.
shop:
  orderIds: { prefix: ORD, pattern: '\d{3,12}' }

scenarios:
  - name: A question about the policy calls nothing
    steps:
      - customer: What is your return policy?
    expect:
      route: refund_policy
      state: answered
      decision: null
      reply: { contains: ['30'] }
      calls: null

  - name: A chat asks for the order number, and then for a yes
    channel: chat
    orders:
      - &teapot
        id: ORD3001
        lines: [{ name: Glass teapot, price: 35.00 }]
    steps:
      - customer: My teapot arrived cracked, I would like a refund.
        expect: { state: needs_information, reply: { template: ask_order } }
      - customer: ORD3001
        expect: { state: awaiting_confirmation, reply: { contains: [Glass teapot, '35.00'] } }
      - customer: Yes please
    expect:
      state: refunded
      calls: { refunds: [{ amount: 35.00 }] }

  - name: A confirmation that never comes pays nothing
    channel: chat
    orders: [*teapot]
    steps:
      - customer: &cracked The teapot from order ORD3001 arrived cracked. Please refund it.
      - waitHours: 9000
    expect:
      reply: { template: confirmation_lapsed }
      calls: { refunds: [] }

  - name: Someone else's order is not disclosed
    orders:
      - { <<: *teapot, owner: { email: owner@example.com } }
    steps:
      - customer: *cracked
    expect:
      decision: null
      reply: { template: order_not_found, omits: [Glass teapot, '35.00'] }
      calls: { refunds: [] }

  - name: An address that was only typed in has to be proved
    customer: { emailVerified: false }
    orders: [*teapot]
    endpoints:
      verify: { accepts: AB1 2CD }
    steps:
      - customer: *cracked
        expect: { reply: { template: ask_proof }, calls: null }
      - customer: ZZ9 9ZZ
        expect: { reply: { template: proof_failed } }
      - customer: AB1 2CD
    expect:
      state: refunded
      calls: { verifications: 2 }

  - name: Whoever asks for a person gets one
    steps:
      - customer: I want to talk to a human being.
    expect:
      route: human_agent
      state: escalated
      calls: { tickets: [asked_for_person] }
