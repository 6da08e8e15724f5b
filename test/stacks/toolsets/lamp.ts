// An executor whose toolset has a stand-in of its own, made with the public toolkit alone.
import { runExecutor, type StandIn, Tool, Tools } from 'tallyline/toolkit';

@Tools()
class Lamp {
  @Tool({ name: 'switch_lamp', description: 'Switches the lamp.', effect: 'write', input: { type: 'object' } })
  async switch() {
    return { message: 'Switched the lamp.' };
  }
}

const standIn: StandIn = ({ current: { message, rounds } }) => {
  if (message === 'lamp, with the ledger') return { calls: [{ name: 'create_item', args: {} }] };
  if (rounds.length > 0) return { reply: rounds[0]![0]!.result.message };
  if (!message.includes('lamp')) return { reply: 'Say "lamp".', fallback: true };
  return { calls: [{ name: 'switch_lamp', args: {}, doubt: message === 'lamp' ? undefined : 'I only read "lamp".' }] };
};

await runExecutor({ name: 'lamp', tools: [Lamp], standIn });
