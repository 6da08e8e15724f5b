import { setTimeout as sleep } from 'node:timers/promises';
import { runExecutor, Tool, Tools } from '#toolkit';

class NoArguments {}

@Tools()
class WaitingTools {
  @Tool({ name: 'wait', description: 'Waits 200 ms, as a call to another service would.', effect: 'write' })
  async wait(_args: NoArguments) {
    await sleep(200);
    return { message: 'Waited.' };
  }
}

await runExecutor({ name: 'waiting', tools: [WaitingTools] });
