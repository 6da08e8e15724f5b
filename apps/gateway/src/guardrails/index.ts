export { isSameKind, wantsSecondOpinion } from './calls/second-opinion.js';
export { doubtIfChanged } from './changed-declaration.js';
export { doubtOfEveryWrite } from './every-write.js';
export type { Call, OpenRequest } from './evidence.js';
export { type Doubt, DOUBT_CODES } from './guardrail.js';
export { applyGuardrails, replyGuardOf } from './guardrails.js';
export { unwantedContext, withHints } from './hints.js';
export { toolChooserOf } from './shown-tools.js';
