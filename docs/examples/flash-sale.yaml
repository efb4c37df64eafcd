# Holds a ticket for a while. A durable timer releases it, unless payment comes first:
#
#   pawl signal flash-sale paid '{"receipt": 7}'
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: tickets}
spec:
  image: busybox:1.35
  activities:
    hold: {script: 'echo "holding seat $(cat)"'}
    release: {script: 'echo "releasing seat $(cat)"'}
    issue: {script: 'echo "issuing seat $(cat)"'}
---
apiVersion: pawl.dev/v1alpha1
kind: Workflow
metadata: {name: flash-sale}
spec:
  input: {seat: 12A, holdFor: 20s}
  steps:
  - name: sale
    steps:
    - name: hold
      activity: {queue: tickets, type: hold, input: "<% input.seat %>"}
      compensate:
        activity: {queue: tickets, type: release, input: "<% input.seat %>"}
    - name: checkout
      mode: Race
      steps:
      - {name: paid, signal: {name: paid}}
      - {name: expiry, sleep: "<% input.holdFor %>"}
    - name: expired
      if: "<% steps.paid.phase != 'Succeeded' %>"
      fail: {type: Expired}
    - name: issue
      activity: {queue: tickets, type: issue, input: "<% input.seat %>"}
      retry: {}
    output: sold
    # By the time this handles the error, the hold has been undone.
    catch: [{errors: [Expired], output: released}]
