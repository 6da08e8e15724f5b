export { wantsSecondOpinion } from './calls/second-opinion.js';
export { doubtIfChanged } from './changed-declaration.js';
export { doubtOfEveryWrite } from './every-write.js';
export type { Call, OpenRequest } from './evidence.js';
export { type Doubt, DOUBT_CODES } from './guardrail.js';
export { applyGuardrails } from './guardrails.js';
export { unwantedContext, withHints } from './hints.js';
export { replyGuardOf } from './reply/reply-guard.js';
export { toolChooserOf } from './shown-tools.js';
