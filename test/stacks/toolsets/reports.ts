// An executor with 150 tools, and no guide to say which of them a message needs.
import { runExecutor, Tool, Tools } from 'tallyline/toolkit';

const input = { type: 'object', properties: { region: { type: 'string', description: 'Which sales region.' } } };

const tools = Array.from({ length: 150 }, (_, n) => {
  @Tools()
  class Report {
    @Tool({ name: `report_${n}`, description: `Gives report ${n}, for one region or all.`, effect: 'read', input })
    async run() {
      return { message: 'Reported.' };
    }
  }
  return Report;
});

await runExecutor({ name: 'reports', tools });
