# Offers a ride to one driver at a time, until one accepts.
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: drivers}
spec:
  image: busybox:1.35
  activities:
    offer:
      script: echo "offering the ride to $(cat)"
---
apiVersion: pawl.dev/v1alpha1
kind: Workflow
metadata: {name: ride}
spec:
  inputSchema:
    type: object
    required: [drivers]
    properties:
      drivers: {type: array, items: {type: string}}
      patience: {type: string, default: 10s}
  input: {drivers: [driver-1, driver-2, driver-3]}
  steps:
  - name: offers
    forEach: {in: "<% input.drivers %>", as: driver, until: "<% steps.offers.output != null %>"}
    steps:
    - name: offer
      activity: {queue: drivers, type: offer, input: "<% driver %>"}
    - name: answer
      signal: {name: accept, where: "<% signal == driver %>"}
      timeout: "<% input.patience %>"
      catch: [{errors: [Timeout]}]
  - name: nobody
    if: "<% steps.offers.output.all(answer, answer == null) %>"
    fail: {type: NoDriver, message: "<% size(input.drivers) %> drivers let it pass"}
  output:
    driver: "<% steps.offers.output.filter(answer, answer != null)[0] %>"
    offers: "<% size(steps.offers.output) %>"

  # This stands in for the drivers' app: the first driver never answers, and the second accepts.
  signals:
  - {id: app, name: accept, payload: driver-2}
