import type { components, operations } from './schema';

type Schemas = components['schemas'];

export type Me = Schemas['Me'];
export type ProfileChange = Schemas['OwnChange'];
export type Key = Schemas['KeyView'];
export type NewRun = Schemas['NewRun'];
export type Run = Schemas['RunView'];
export type ToolCall = Schemas['ToolCallView'];
export type ToolResult = NonNullable<ToolCall['result']>;
export type Approval = Schemas['ApprovalView'];
export type OpenApproval = Schemas['OpenApproval'];
export type ApprovalStates = Schemas['ApprovalStates'];
export type Conversation = Schemas['ConversationView'];
export type AttachedFile = Schemas['AttachedFile'];

export type RunEvent = operations['getRunEvents']['responses'][200]['content']['text/event-stream'];
export type Progress = Extract<RunEvent, { event: 'tool_progress' }>['data'];

export const isUnderWay = ({ status }: Run): boolean => status === 'queued' || status === 'running';
