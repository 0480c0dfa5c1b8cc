# The shops of one installation: makegood up --config shops.yaml --secrets shops.env
#
# This file names secrets and never holds them. Each ${NAME} is read from the --secrets file or
# the environment, and is given to the one service that needs it.
shops:
  - id: pottery
    name: Example Pottery
    locale: en-GB

    # Only text of this form is ever looked up as an order.
    orderIds: { prefix: EP-, pattern: '\d{4,8}' }

    # Relative to this file.
    policy: policy.yaml

    # "makegood token --name NAME --role ROLE" prints an entry for this list.
    tokens: []

    helpdesk:
      kind: generic
      webhookSecret: ${POTTERY_HELPDESK_SECRET} # whsec_ and base64
      replyUrl: https://helpdesk.example.com/makegood/replies

    # Without a model, the built-in classifier reads the messages.
    # model:
    #   url: https://models.example.com/v1
    #   name: your-model
    #   apiKey: ${POTTERY_MODEL_KEY}

    # Answers GET {url}/orders/{id}. The key needs only to read.
    orders:
      kind: http
      url: https://shop.example.com/api
      apiKey: ${POTTERY_SHOP_KEY}

    # Point Stripe's webhooks at /v1/webhooks/pottery/stripe.
    payments:
      kind: stripe
      apiKey: ${POTTERY_STRIPE_KEY}
      webhookSecret: ${POTTERY_STRIPE_WEBHOOK_SECRET}
      dailyCaps: { GBP: 500000 } # minor units per UTC day

    waiting:
      confirmationHours: 72
      returnHours: 720
      reviewHours: 48
