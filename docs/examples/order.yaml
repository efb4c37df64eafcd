# An order from payment to review. If a step fails, the steps before it are undone.
#
#   pawl run --local order.yaml
#   pawl run --local order.yaml --input '{"order": 1043, "item": "unicorn"}'
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: orders}
spec:
  image: busybox:1.35
  activities:
    charge:
      script: |
        echo "charging for $(cat)"
        echo "{\"payment\": \"$PAWL_IDEMPOTENCY_KEY\"}" > "$PAWL_OUTPUT"
    refund:
      script: echo "refunding payment $(cat)"
    reserve:
      script: |
        if grep -q unicorn "$PAWL_INPUT"; then
          echo '{"type": "OutOfStock", "message": "none left", "retryable": false}' > "$PAWL_ERROR"
          exit 1
        fi
        echo "reserving $(cat)"
    release:
      script: echo "putting $(cat) back on the shelf"
    book-pickup:
      script: |
        echo "booking a $(cat) pickup"
        cp "$PAWL_INPUT" "$PAWL_OUTPUT"
    cancel-pickup:
      script: echo "cancelling pickup $(cat)"
---
apiVersion: pawl.dev/v1alpha1
kind: Workflow
metadata: {name: order}
spec:
  input: {order: 1042, item: teapot}
  steps:
  - name: charge
    activity: {queue: orders, type: charge, input: "<% input %>"}
    retry: {maxAttempts: 5}
    compensate:
      activity: {queue: orders, type: refund, input: "<% steps.charge.key %>"}

  - name: reserve
    activity: {queue: orders, type: reserve, input: "<% input.item %>"}
    retry: {}
    compensate:
      activity: {queue: orders, type: release, input: "<% input.item %>"}

  # The choice is recorded, so a run that chose at 16:59 keeps its same-day pickup whenever it is recovered.
  - name: pickup
    mode: Switch
    steps:
    - name: same-day
      if: "<% now.getHours('Europe/Berlin') < 17 %>"
      activity: {queue: orders, type: book-pickup, input: same-day}
    - name: next-day
      activity: {queue: orders, type: book-pickup, input: next-day}
    compensate:
      activity: {queue: orders, type: cancel-pickup, input: "<% steps.pickup.output %>"}

  - name: delivered
    signal: {name: delivered}
    timeout: 14d

  - name: review
    pod:
      image: busybox:1.35
      env: [{name: ITEM, value: "<% input.item %>"}]
      script: echo "asking for a review of the $ITEM"
    catch: [{}] # A failed email is no reason to refund.

  output:
    payment: "<% steps.charge.output.payment %>"
    pickup: "<% steps.pickup.output %>"
    signedBy: "<% steps.delivered.output.signedBy %>"

  # This stands in for the courier. Remove it, and the run waits for
  #   pawl signal order delivered '{"signedBy": "a neighbour"}'
  signals:
  - {id: courier, name: delivered, payload: {signedBy: a neighbour}}
