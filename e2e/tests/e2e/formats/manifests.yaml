# The definitions that `record.rs` runs. Between them they have every kind of step, wrapper and wait.
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: everything}
spec:
  inputSchema: {properties: {label: {type: string, default: plain}}}
  timeout: 36500d
  steps:
  - {name: note, set: {label: "<% input.label %>"}}
  - {name: upload, activity: {queue: outside, type: upload}}
  - name: script
    pod: {image: "busybox:1.35", env: [{name: LABEL, value: "<% vars.label %>"}], script: 'echo "$LABEL"'}
  - name: all
    mode: Parallel
    steps:
    # A large signal makes the history long enough for a snapshot, while every other branch is waiting.
    - {name: padding, signal: {name: padding}}
    - name: verdict
      steps:
      - {name: judged, signal: {name: verdict}}
      - {name: guilty, if: "<% steps.judged.output == 'fail' && now < timestamp(input.until) %>", fail: {type: Told, details: [1]}}
    - name: items
      forEach: {in: "<% input.items %>", as: record, concurrency: 2}
      activity: {queue: outside, type: item, input: "<% record %>"}
    - name: search
      forEach: {in: "<% range(3) %>", concurrency: 2, until: "<% index == 0 %>"}
      activity: {queue: outside, type: search, input: "<% item %>"}
    - name: rounds
      repeat: {until: "<% index == 1 %>", every: 1ms}
      steps:
      - name: tried
        steps:
        - {name: booked, activity: {queue: outside, type: instant}, compensate: {activity: {queue: outside, type: instant}}}
        - {name: refused, fail: {type: Full}}
        catch: [{errors: [Full]}]
      - {name: second, if: "<% index == 1 %>", signal: {name: go}}
    - name: flaky
      retry: {maxAttempts: 5, initial: 20s, except: [Fatal]}
      activity: {queue: outside, type: flaky, priority: 3, attemptTimeout: 36500d, queueTimeout: 36500d}
    - name: race
      mode: Race
      steps: [{name: never, sleep: 36500d}, {name: winner, signal: {name: go, where: "<% signal != 'no' %>"}}]
    - name: choice
      mode: Switch
      steps: [{name: passed, if: false, sleep: 0s}, {name: chosen, signal: {name: go}}]
    - name: handled
      fail: {type: Expected}
      catch: [{steps: [{name: handler, signal: {name: go}}], output: "<% error.type %>"}]
      finally: [{name: after, sleep: 0s}]
    - {name: tidied, sleep: 0s, finally: [{name: tidying, retry: {initial: 0s}, activity: {queue: outside, type: tidy}}]}
    - {name: holder, lock: {key: "<% run.name %>"}, signal: {name: go}}
    - {name: queued, needs: [padding], lock: {key: "<% run.name %>"}, sleep: 0s}
    - {name: waiter, lock: {key: "<% run.name %>"}, sleep: 0s}
    - {name: child, workflow: {template: wait, input: 1}}
    - {name: shared, forEach: {in: [1, 2], concurrency: 2}, workflow: {template: wait, name: "<% run.name %>-shared"}}
    - {name: detached, workflow: {template: wait, name: "<% run.name %>-detached", detach: true}}
    - {name: missing, workflow: {template: late}}
    - {name: idle, activity: {queue: idle, type: idle}, compensate: {activity: {queue: outside, type: instant}}}
    - name: doubtful
      activity: {queue: outside, type: doubtful, files: {given: "<% steps.upload.files %>"}, heartbeatTimeout: 36500d}
      compensate: {activity: {queue: outside, type: instant, input: "<% [steps.upload.output, steps.doubtful.key] %>"}}
    - name: late
      timeout: "<% now < timestamp(input.until) ? '1s' : '1h' %>"
      activity: {queue: outside, type: late}
      compensate: {activity: {queue: outside, type: instant}}
      catch: [{errors: [Timeout]}]
    - name: undoing
      steps:
      - {name: slow, sleep: 0s, compensate: {activity: {queue: outside, type: undo}}}
      - {name: hopeless, sleep: 0s, compensate: {activity: {queue: outside, type: hopeless}, retry: {maxAttempts: 1}}}
      - {name: broken, fail: {}}
      catch: [{}]
    - name: group
      steps:
      - {name: early, sleep: 0s, compensate: {activity: {queue: outside, type: instant, input: "<% steps.early.key %>"}}}
      - {name: inner, signal: {name: go}}
      compensate: {workflow: {template: quick}}
  output: "<% [vars.label, steps.items.output, steps.search.output, steps.handled.output, steps.shared.output] %>"
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: order}
spec:
  steps:
  - {name: reserve, activity: {queue: outside, type: reserve}, compensate: {activity: {queue: outside, type: release}}}
  - {name: decided, set: {at: "<% now %>"}}
  - {name: charge, activity: {queue: outside, type: instant}}
  - {name: ship, activity: {queue: outside, type: ship}}
  - {name: delivered, signal: {name: go}}
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: wait}
spec: {steps: [{name: wait, signal: {name: go}}]}
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: quick}
spec: {steps: [{name: nap, sleep: 0s}]}
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: single}
spec: {steps: [{name: work, activity: {queue: "<% input == null ? 'outside' : input %>", type: single}}]}
---
apiVersion: pawl.dev/v1alpha1
kind: Workflow
metadata: {name: resource, labels: {team: shop}}
spec:
  suspend: true
  onChange: Rerun
  input: REVISION
  signals: [{id: first, name: early, payload: 1}]
  steps: [{name: wait, signal: {name: go}}]
---
apiVersion: pawl.dev/v1alpha1
kind: TaskQueue
metadata: {name: outside}
spec: {mode: External, config: {revision: REVISION}}
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowSchedule
metadata: {name: tick}
spec: {cron: CRON, template: wait, catchUp: 1s}
