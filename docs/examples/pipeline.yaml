# A pipeline that never ends. Each signal is a record, which passes through three stages, each with a pool of its own.
#
#   pawl dev pipeline.yaml
#   pawl --server http://127.0.0.1:7700 signal pipeline record '" Hello "'
#   pawl --server http://127.0.0.1:7700 get pipeline
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: clean}
spec:
  image: busybox:1.35
  activities:
    clean: {script: tr -d ' ' > "$PAWL_OUTPUT"}
---
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: enrich}
spec:
  image: busybox:1.35
  activities:
    enrich: {script: 'echo "{\"record\": $(cat), \"checked\": true}" > "$PAWL_OUTPUT"'}
---
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: store}
spec:
  image: busybox:1.35
  activities:
    store: {script: 'echo "storing $(cat)"'}
---
apiVersion: pawl.dev/v1alpha1
kind: Workflow
metadata: {name: pipeline}
spec:
  steps:
  - name: begin
    set: {stored: 0, dropped: 0}
  - name: lanes
    # Four records are on their way at once, and each lane goes round for ever.
    forEach: {in: "<% range(4) %>", concurrency: 4}
    repeat: {}
    steps:
    - name: next
      signal: {name: record}
    - name: clean
      activity: {queue: clean, type: clean, input: "<% steps.next.output %>"}
    - name: enrich
      activity: {queue: enrich, type: enrich, input: "<% steps.clean.output %>"}
    - name: store
      activity: {queue: store, type: store, input: "<% steps.enrich.output %>"}
      retry: {maxAttempts: 0}
    - name: count
      set: {stored: "<% vars.stored + 1 %>"}
    # A bad record ends its round, and not the pipeline.
    catch:
    - steps:
      - name: drop
        set: {dropped: "<% vars.dropped + 1 %>"}
