// A worker for ../chain.yaml on Temporal's TypeScript SDK: `npm install @temporalio/worker @temporalio/envconfig tsx`.
//
// TEMPORAL_ADDRESS=127.0.0.1:7700 TEMPORAL_NAMESPACE=default TEMPORAL_TASK_QUEUE=math npx tsx worker.ts
import { loadClientConnectConfig } from '@temporalio/envconfig';
import { NativeConnection, Worker } from '@temporalio/worker';

async function add(number: number): Promise<number> {
  return number + 1;
}

async function main(): Promise<void> {
  const { connectionOptions, namespace } = loadClientConnectConfig();
  const connection = await NativeConnection.connect(connectionOptions);
  const taskQueue = process.env.TEMPORAL_TASK_QUEUE!;
  const worker = await Worker.create({ connection, namespace, taskQueue, activities: { add }, shutdownGraceTime: '1m' });
  await worker.run();
  await connection.close();
}

void main();
