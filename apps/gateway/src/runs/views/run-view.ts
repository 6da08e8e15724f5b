import { ApiProperty, ApiPropertyOptional, getSchemaPath } from '@nestjs/swagger';
import type { Args, ToolResult } from '#contracts';
import { type Doubt, DOUBT_CODES } from '../../guardrails/index.js';
import { type Answerer, mayAnswer } from '../logic/approvals.js';
import {
  callsAsking,
  callsOf,
  isClientCall,
  type Run,
  RUN_STATUSES,
  type RunCall,
  type RunStatus,
} from '../logic/run.js';
import { approvalPromptOf, isDegraded } from '../logic/wording.js';

export const RESULT_SCHEMA = {
  type: 'object' as const,
  properties: {
    success: { type: 'boolean' as const },
    message: { type: 'string' as const, description: "One line in the user's language." },
    code: { type: 'string' as const, description: 'Where `success` is false.' },
  },
  required: ['success', 'message'],
  additionalProperties: true,
};

export const RESULT_REF = { $ref: getSchemaPath('ToolResult') };

const nullableText = { type: String, nullable: true };

const anyObject = { type: 'object' as const, additionalProperties: true };

const DETAILS = { ...anyObject, description: "What the tool's preview gave as fields, beside its words." };

export class AdjustmentView {
  @ApiProperty() field!: string;
  @ApiProperty(nullableText) from!: string | null;
  @ApiProperty(nullableText) to!: string | null;
  @ApiProperty({ description: "The user's words that the change rests on." }) phrase!: string;
}

export class AnswerView {
  @ApiProperty() userId!: string;
  @ApiProperty() approved!: boolean;
  @ApiProperty({ format: 'date-time' }) at!: string;
}

export class ToolCallView {
  @ApiProperty() id!: string;
  @ApiProperty({ type: 'integer' }) round!: number;
  @ApiProperty() name!: string;

  @ApiProperty({
    type: 'object',
    additionalProperties: true,
    nullable: true,
    description: 'As they ran. Null if unreadable.',
  })
  args!: Args | null;

  @ApiPropertyOptional({ ...anyObject, description: 'Where the user edited `args`: what they were asked about.' })
  proposedArgs?: Args;

  @ApiPropertyOptional(DETAILS) details?: Args;
  @ApiPropertyOptional({ description: 'It is approved, and waits for the calls before it.' }) waiting?: boolean;

  @ApiProperty({ type: [AdjustmentView] }) adjustments!: AdjustmentView[];

  @ApiProperty({ anyOf: [RESULT_REF, { type: 'null' }], description: 'Null until there is one.' })
  result!: ToolResult | null;

  @ApiPropertyOptional({ description: 'Who answered, where the tool has an approver.' }) answer?: AnswerView;
  @ApiPropertyOptional({ description: "The tool is the client's own, so the result is only its word." })
  byClient?: boolean;
}

export class DoubtView {
  @ApiProperty({ enum: DOUBT_CODES }) code!: Doubt['code'];
  @ApiProperty({ description: "One sentence in the user's language. `description` ends with it." }) reason!: string;
}

export class ApprovalView {
  @ApiProperty() toolCallId!: string;
  @ApiProperty() name!: string;
  @ApiProperty({ description: 'What would happen, in words.' }) description!: string;
  @ApiProperty({ type: 'object', additionalProperties: true, description: 'What a yes runs.' }) args!: Args;
  @ApiPropertyOptional(DETAILS) details?: Args;
  @ApiPropertyOptional({ allOf: [RESULT_REF], description: 'Why the last edit of `args` was not done.' })
  refusedEdit?: ToolResult;
  @ApiPropertyOptional({ description: 'Why it is in doubt. A tool that always asks has none.' }) doubt?: DoubtView;
  @ApiPropertyOptional({ description: 'Only another user, who has this role, may approve it.' }) approver?: string;
  @ApiProperty({ format: 'date-time' }) expiresAt!: string;
}

export class RunError {
  @ApiProperty() code!: string;
  @ApiProperty() message!: string;
}

export class RunUsage {
  @ApiProperty({ type: 'integer' }) promptTokens!: number;
  @ApiProperty({ type: 'integer' }) completionTokens!: number;
}

export class AttachedFile {
  @ApiProperty() id!: string;
  @ApiProperty() name!: string;
  @ApiPropertyOptional({ description: 'It is shown to the model.' }) picture?: boolean;
}

export class RunView {
  @ApiProperty() id!: string;
  @ApiProperty({ ...nullableText, description: 'Null for a direct call or a chat completion.' }) conversationId!:
    string | null;
  @ApiProperty({ enum: RUN_STATUSES }) status!: RunStatus;
  @ApiProperty({ ...nullableText, description: 'Null for a direct call.' }) message!: string | null;
  @ApiPropertyOptional({ type: [AttachedFile] }) files?: AttachedFile[];

  @ApiProperty({
    ...nullableText,
    description:
      'While it awaits approval, the request in words. If it failed or was cancelled, what was and was not done.',
  })
  reply!: string | null;

  @ApiPropertyOptional() agent?: string;
  @ApiProperty(nullableText) model!: string | null;
  @ApiProperty({ type: String, enum: ['native', 'json_plan', 'choose', null], nullable: true }) mode!: Run['mode'];
  @ApiProperty({
    description: "The model's reply broke off, or the run was cut short and its reply put together from the results.",
  })
  degraded!: boolean;
  @ApiProperty({ type: [ToolCallView] }) toolCalls!: ToolCallView[];
  @ApiProperty({ type: [ApprovalView] }) pendingApprovals!: ApprovalView[];
  @ApiProperty({ type: RunError, nullable: true, description: 'Why it failed.' }) error!: RunError | null;
  @ApiPropertyOptional({ type: RunError, description: 'Why it is degraded.' }) degradedBy?: RunError;
  @ApiProperty() usage!: RunUsage;
  @ApiProperty({ format: 'date-time' }) sentAt!: string;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
}

export function viewOfRun(run: Run): RunView {
  const { id, conversationId, status, message, model, mode, usage, sentAt, cutShort } = run;
  const degraded = isDegraded(run);
  return {
    ...{ id, conversationId, status, message },
    files: run.context.files,
    agent: run.agent?.name,
    reply: status === 'awaiting_approval' ? approvalPromptOf(run) : run.reply,
    ...{ model, mode, degraded },
    toolCalls: run.rounds.flatMap(({ calls }, index) => calls.map((call) => viewOfCall(call, index + 1))),
    pendingApprovals: callsAsking(run).map(viewOfApproval),
    error: (status === 'failed' && cutShort) || null,
    degradedBy: degraded ? cutShort : undefined,
    usage,
    sentAt,
    createdAt: run.createdAt.toISOString(),
  };
}

export function viewOfCall(call: RunCall, round: number): ToolCallView {
  const { id, name, args, adjustments, result, answer, approval, beforeEdit, state } = call;
  return {
    ...{ id, round, name, args, adjustments, result, answer },
    proposedArgs: beforeEdit?.args ?? undefined,
    details: approval?.details,
    ...(approval && state === 'ready' && { waiting: true }),
    ...(isClientCall(call) && { byClient: true }),
  };
}

export function viewOfApproval({ id, name, args, tool, approval, doubt, refusedEdit }: RunCall): ApprovalView {
  return {
    toolCallId: id,
    name,
    description: approval!.description,
    args: args!,
    details: approval!.details,
    refusedEdit,
    doubt,
    approver: tool!.approver,
    expiresAt: new Date(approval!.expiresAtMs).toISOString(),
  };
}

const STATES = ['waiting', 'approved', 'declined', 'expired', 'cancelled'] as const;

export class OpenApproval extends ApprovalView {
  @ApiProperty() runId!: string;
  @ApiProperty({ description: 'Whose call it is.' }) userId!: string;
  @ApiPropertyOptional() userName?: string;
}

class ApprovalState {
  @ApiProperty() toolCallId!: string;
  @ApiProperty() name!: string;
  @ApiProperty({ enum: STATES, description: 'Another approver may have answered first.' })
  state!: (typeof STATES)[number];
  @ApiPropertyOptional() answer?: AnswerView;
}

/** All that an approver learns of another user's run. */
export class ApprovalStates {
  @ApiProperty() runId!: string;
  @ApiProperty({ type: [ApprovalState], description: "The calls that are for the approver's roles." })
  approvals!: ApprovalState[];
}

export const approvalsOpenTo = (user: Answerer, run: Run): OpenApproval[] =>
  callsAsking(run)
    .filter((call) => mayAnswer(user, run, call))
    .map((call) => ({ runId: run.id, ...viewOfApproval(call), userId: run.userId, userName: run.userName }));

export function viewForApprover(user: Answerer, run: Run): ApprovalStates {
  const approvals = callsOf(run)
    .filter((call) => call.approval && mayAnswer(user, run, call))
    .map((call) => ({ toolCallId: call.id, name: call.name, state: stateOf(call), answer: call.answer }));
  return { runId: run.id, approvals };
}

function stateOf({ state, answer, result }: RunCall): ApprovalState['state'] {
  if (answer) return answer.approved ? 'approved' : 'declined';
  if (state === 'asking') return 'waiting';
  return result?.code === 'approval_expired' ? 'expired' : 'cancelled';
}
