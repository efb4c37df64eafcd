// The tests' worker. probe.py has the same activities.
import { appendFileSync, existsSync } from 'node:fs';
import { ApplicationFailure, activityInfo, heartbeat, sleep } from '@temporalio/activity';
import { loadClientConnectConfig } from '@temporalio/envconfig';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';

const LEDGER = process.env.LEDGER!;

function note(entry: string): void {
  appendFileSync(LEDGER, `${entry}\n`);
}

function checkpoint(): unknown[] {
  const details: unknown = activityInfo().heartbeatDetails;
  return details === undefined ? [] : [details].flat();
}

const activities = {
  async arguments(...given: unknown[]): Promise<unknown[]> {
    return given;
  },

  /** Fails twice. The SDK holds the second heartbeat of each attempt back, and sends it with the failure. */
  async resume(): Promise<unknown[]> {
    const { attempt } = activityInfo();
    if (attempt === 3) return checkpoint();
    heartbeat('early');
    heartbeat([...checkpoint(), { attempt }]);
    throw new Error('not yet');
  },

  async decline(): Promise<void> {
    throw ApplicationFailure.nonRetryable('no funds', 'Declined', { short: 5 });
  },

  async large(): Promise<string> {
    return 'x'.repeat(3_000_000);
  },

  async binary(): Promise<Uint8Array> {
    return Uint8Array.of(255);
  },

  async unencodable(): Promise<bigint> {
    return BigInt(1);
  },

  /** Sends heartbeats until the test lets it go, and gives its attempt and the checkpoint that it began with. */
  async block(name: string): Promise<unknown[]> {
    heartbeat(name);
    note(name);
    try {
      while (!existsSync(`${LEDGER}.${name}`)) {
        await sleep(20);
        heartbeat(name);
      }
    } catch (cancelled: unknown) {
      note(`${name} stopped`);
      throw cancelled;
    }
    return [activityInfo().attempt, ...checkpoint()];
  },
};

async function main(): Promise<void> {
  Runtime.install({ logger: new DefaultLogger('ERROR') });
  const { connectionOptions, namespace } = loadClientConnectConfig();
  const connection = await NativeConnection.connect(connectionOptions);
  const worker = await Worker.create({
    connection,
    namespace,
    taskQueue: process.env.TEMPORAL_TASK_QUEUE!,
    activities,
    // By default a heartbeat is held back for 80% of its timeout, which leaves a busy machine too little.
    maxHeartbeatThrottleInterval: '500ms',
  });
  await worker.run();
  await connection.close();
}

void main();
