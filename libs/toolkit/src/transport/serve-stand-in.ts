import { Worker, type WorkerOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { type StandIn, type StandInJob, type StandInQuestion, standInQueue } from '#contracts';
import type { Logger } from '#platform';

const call = z.object({
  name: z.string().min(1),
  args: z.record(z.string(), z.unknown()),
  doubt: z.string().min(1).optional(),
});
const answerSchema = z.union([
  z.object({ calls: z.array(call).min(1) }),
  z.object({ reply: z.string().min(1), fallback: z.boolean().optional() }),
]);

/** Answers gateways' questions to a toolset's stand-in. The answer is published, so Redis keeps none of it. */
export function serveStandIn(
  { name, standIn }: { name: string; standIn: StandIn },
  options: WorkerOptions,
  redis: Redis,
  log: Logger,
): Worker {
  const respond = async (question: StandInQuestion): Promise<string> => {
    try {
      const answer = answerSchema.parse(await standIn(question));
      const stray = 'calls' in answer && answer.calls.find((each) => !question.tools.includes(each.name));
      if (stray) throw new Error(`${stray.name} is not among the tools that the stand-in may call now.`);
      return JSON.stringify(answer);
    } catch (err) {
      log.error({ err }, 'the stand-in for a model failed');
      return JSON.stringify({ failed: true });
    }
  };
  return new Worker<StandInJob>(
    standInQueue(name),
    async ({ data }) => void (await redis.publish(data.replyTo, await respond(data.question))),
    options,
  ).on('error', (err) => log.debug({ err }, 'worker error'));
}
