import { type TestGateway, testGateway, toolCall } from 'tallyline/toolkit';
import { ticketsToolset } from './toolset.js';

let gateway: TestGateway;

beforeAll(async () => void (gateway = await testGateway(ticketsToolset())));
afterAll(() => gateway.close());

it('closes a ticket only after a yes', async () => {
  const chat = await gateway.conversation();
  await chat.send('The VPN is down', [toolCall('create_ticket', { title: 'VPN' }), 'Opened #1.']);

  const asked = await chat.send('It works again', [toolCall('close_ticket', { number: 1 }), 'Closed.']);
  expect(asked.pendingApprovals).toMatchObject([{ description: 'Close ticket #1 VPN' }]);

  const run = await chat.approve();
  expect(run).toMatchObject({ reply: 'Closed.', toolCalls: [{ result: { ticket: { status: 'closed' } } }] });
  expect(run.modelRequests[0]!.messages[0]!.content).toContain('Refer to a ticket by its number');
});

it('leaves the ticket open after a no, and tells the model why', async () => {
  const chat = await gateway.conversation();
  await chat.call('create_ticket', { title: 'Printer' });
  await chat.send('Close the printer ticket', [
    toolCall('list_tickets'),
    ({ results }) => toolCall('close_ticket', { number: results[0].tickets[0].number }),
    'It stays open.',
  ]);

  const run = await chat.decline({ reason: 'It still jams' });
  expect(run.modelRequests.at(-1)!.messages.at(-1)!.content).toContain('It still jams');
  expect((await chat.call('list_tickets')).tickets).toMatchObject([{ number: 1, status: 'open' }]);
});
