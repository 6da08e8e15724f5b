import { Redis } from 'ioredis';
import { isRedisOutage } from './redis.js';

test('a lost connection and a full server are outages, and a wrong command is not', async () => {
  const redis = new Redis(process.env.REDIS_URL!);
  const outageOf = (command: Promise<unknown>) => command.then(() => 'no error', isRedisOutage);
  const full = await outageOf(redis.eval('return redis.error_reply("OOM command not allowed")', 0));
  const wrong = await outageOf(redis.call('NONESUCH'));
  await redis.quit();
  expect([full, wrong, await outageOf(redis.ping())]).toEqual([true, false, true]);
});
