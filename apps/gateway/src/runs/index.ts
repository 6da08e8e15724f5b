// All that the rest of the gateway may import from this folder.
export { RunInspector } from './api/run-inspector.js';
export { ApiIdempotencyKey } from './api/run-responder.js';
export { CLIENT_CONTEXT_RULE, isClientContext } from './api/runs.dto.js';
export { RunQueues } from './engine/run-queues.js';
export { RunWorker } from './engine/run-worker.js';
export { MAX_WAIT_MS, RunFollower } from './events/run-follower.js';
export { RunSignals } from './events/run-signals.js';
export { type Accepted, requirePicturesFit } from './intake/admission.js';
export { RunAnswers } from './intake/run-answers.js';
export { RunIntake } from './intake/run-intake.js';
export { decisionOn, moveOn, plainDecisionOn } from './logic/approvals.js';
export { type ClientResult, takeClientResults } from './logic/client-tools.js';
export { MAX_MESSAGE_LENGTH } from './logic/new-run.js';
export {
  callsAskingUser,
  callsOf,
  callsWithClient,
  type ClientTool,
  isClientCall,
  isFinished,
  isOpen,
  isSettled,
  keySpaceOf,
  type Run,
  RUN_STATUSES,
  type RunCall,
  runIdOfCall,
} from './logic/run.js';
export { approvalPromptOf, approverNoticeOf, mayHaveWritten } from './logic/wording.js';
export { Metrics } from './reporting/metrics.js';
export { Runs } from './runs.js';
export { RunsModule } from './runs.module.js';
export type { Conversation } from './store/conversation-store.js';
export { RUNS_TO_FORMAT_2 } from './store/migrate-runs.js';
export { RunReports } from './store/run-reports.js';
export { EVENT_MODELS, RUN_EVENT_SCHEMA } from './views/event-schema.js';
export { RESULT_SCHEMA, RunView, type ToolCallView, viewOfApproval, viewOfRun } from './views/run-view.js';
