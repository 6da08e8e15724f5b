// An executor of plain tools, as a team's backend has them.
import { GoneException } from '@nestjs/common';
import { runExecutor, tool } from 'tallyline/toolkit';

const plain = (name: string, more: object) =>
  tool({ name, description: name, effect: 'external', input: { type: 'object' }, run: () => 'Done.', ...more });

await runExecutor({
  name: 'team',
  tools: [
    plain('pay_back', { approver: ({ order }: any) => (order === 'tiny' ? null : 'manager') }),
    plain('chat_only', { direct: false }),
    plain('find_old', { run: () => Promise.reject(new GoneException('It was archived.')) }),
  ],
});
