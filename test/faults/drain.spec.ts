import { call, waitFor } from '../support/index.js';
import { outcomesOf, textOfEvents } from '../stacks/support/ledger.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';
import { marksOf, signal, startsOf, UNRULY } from '../stacks/support/unruly.js';

const startStack = stacksOfSuite();

test.concurrent(
  'on SIGTERM an executor ends its call and a gateway answers its request, with nothing done again',
  async () => {
    const { stack } = await startStack({ executors: 0, env: { DRAIN_SECONDS: '100' } });
    const [executor, gateway] = [await stack.addExecutor(UNRULY), stack.gateways[0]!];
    const user = await stack.signUp();
    const script = await stack.model.script('做吧', [call('waits', { text: 'go' }), '做好了']);
    const stream = user.stream('POST', '/v1/runs', { message: script.message });
    const { id } = (await stream.next()).value.data;
    await waitFor('the tool to begin', () => startsOf(stack, id));

    const stopped = Promise.all([executor.stop(110_000), gateway.stop(110_000)]);
    await waitFor('the gateway to refuse connections', () =>
      user.get('/health/live').then(
        () => false,
        () => true,
      ),
    );
    expect(executor.pid).toBeDefined();
    signal(stack, 'go');
    let last;
    for await (const { data } of stream) last = data;
    await stopped;

    expect([last.reply, ...outcomesOf(last)]).toEqual(['做好了', true]);
    expect([startsOf(stack, id), (await script.requests()).length]).toEqual([1, 2]);
  },
);

test.concurrent('what outlasts DRAIN_SECONDS is taken up by the next process', async () => {
  const { stack } = await startStack({ executors: 0, env: { DRAIN_SECONDS: '1' } });
  const services = [await stack.addExecutor(UNRULY), stack.gateways[0]!];
  const user = await stack.signUp();
  const talk = await stack.model.script('聊聊', [
    [{ text: '这是一段永远也说不完的回答。', hold: 'midway' }, '重新回答'],
  ]);
  const work = await stack.model.script('做吧', [call('waits', { text: 'go' }), '做好了']);
  const waiting = user.post('/v1/runs', { message: work.message });
  const streaming = user.events('POST', '/v1/runs', { message: talk.message });
  await talk.asked();
  await waitFor('the tool to begin', () => services[0]!.log().includes('began waits'));

  await Promise.all(services.map((service) => service.stop()));
  const [answer, before] = [await waiting, await streaming];
  expect([answer.status, answer.body.status]).toEqual([202, 'running']);
  expect(textOfEvents(before)).toBe('这是一段永远也说');

  signal(stack, 'go');
  await Promise.all(services.map((service) => service.start()));
  const after = await user.events('GET', `/v1/runs/${before[0]!.data.id}/events`, undefined, {
    'last-event-id': before.at(-1)!.id!,
  });
  expect(textOfEvents([...before, ...after])).toBe('重新回答');
  expect((await user.settled(answer.body.id)).reply).toBe('做好了');
  expect(await marksOf(user)).toEqual(['go']);
});
