# A nightly DAG that tolerates a few bad tables, and tells someone if it fails.
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: reports}
spec:
  image: busybox:1.35
  activities:
    export:
      script: |
        if grep -q corrupt "$PAWL_INPUT"; then
          echo "cannot read $(cat)" >&2
          exit 1
        fi
        echo 100 > "$PAWL_OUTPUT"
    rates: {script: echo 1.5 > "$PAWL_OUTPUT"}
    publish: {script: cp "$PAWL_INPUT" "$PAWL_OUTPUT"}
    notify: {script: 'echo "paging: $(cat)"'}
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: nightly}
spec:
  inputSchema:
    properties:
      tables: {type: array, default: [orders, corrupt, customers]}
  timeout: 4h
  steps:
  - name: dag
    mode: Parallel
    steps:
    - name: export
      forEach: {in: "<% input.tables %>", concurrency: 8}
      activity: {queue: reports, type: export, input: "<% item %>"}
      catch: [{errors: [ExitCode]}]
    - name: rates
      activity: {queue: reports, type: rates}
      retry: {}
    - name: audit
      needs: [export]
      if: "<% 2 * size(steps.export.output.filter(rows, rows == null)) > size(input.tables) %>"
      fail: {type: TooManyBadTables, message: more than half of the tables could not be read}
    - name: publish
      needs: [audit, rates]
      activity:
        queue: reports
        type: publish
        input:
          tables: "<% size(steps.export.output.filter(rows, rows != null)) %>"
          rate: "<% steps.rates.output %>"
  output: "<% steps.publish.output %>"
  finally:
  - name: notify
    if: "<% error != null %>"
    activity: {queue: reports, type: notify, input: "<% run.name %>: <% error.message %>"}
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowSchedule
metadata: {name: nightly}
spec:
  cron: 30 2 * * *
  timeZone: Europe/Berlin
  template: nightly
---
# One run now, without waiting for the night.
apiVersion: pawl.dev/v1alpha1
kind: Workflow
metadata: {name: nightly-now}
spec:
  template: nightly
