import { changesWhatExists } from '../evidence.js';
import { ALLOW, ask, type Finding, type Guardrail } from '../guardrail.js';

const MAX_CHANGES_UNASKED = 3;

const MANY_CHANGES: Finding = {
  code: 'many_changes',
  reason: [
    `这条消息会改动超过 ${MAX_CHANGES_UNASKED} 项已有的内容。`,
    `This message would change more than ${MAX_CHANGES_UNASKED} things that exist.`,
  ],
};

/** Asks where one message would change many existing things of one toolset. */
export const manyChanges: Guardrail = (call, evidence) => {
  if (!changesWhatExists(call)) return ALLOW;
  const made = evidence.earlier.filter(({ result }) => result.success && !result.repeated);
  const changes = [...made, ...evidence.round].filter(
    (each) => each.tool?.toolset === call.tool.toolset && changesWhatExists(each),
  );
  return changes.length > MAX_CHANGES_UNASKED ? ask(MANY_CHANGES, evidence) : ALLOW;
};
