import 'reflect-metadata';

export {
  type Call,
  type Delivery,
  type Outcome,
  type Progress,
  type Proposal,
  StageAgain,
  ToolError,
} from './declare/call.js';
export { Draft, Erase, LookUp, Names, Preview, Sender, Stage, Tool, Tools } from './declare/decorators.js';
export { Describe, Grounded, IsDay, IsMonth } from './declare/fields.js';
export { fromOpenAI, type OpenAITool, type OpenAIToolset } from './declare/from-openai.js';
export { type Approver, type PlainTool, tool, type ToolOptions } from './declare/tool.js';
export type { Guide, Vocabulary } from './declare/guide.js';
export type { StandardSchema } from './input/schema-input.js';
export { type PostgresOptions, Sql } from './postgres/sql.js';
export { TransactionPool } from './postgres/transaction-pool.js';
export type { TallylineOptions } from './module/app-host.js';
export { type TallylineAsyncOptions, TallylineModule } from './module/tallyline.module.js';
export { runExecutor } from './module/run-executor.js';
export { type ChatRequest, type Responder, type Step, type Steps, toolCall } from './scripted-model/script.js';
export { ScriptedModel } from './scripted-model/scripted-model.js';
export type { TestConversation, TestRun, TestUser } from './test-gateway/conversation.js';
export { type TestGateway, testGateway } from './test-gateway/test-gateway.js';
export { type TestCallOptions, testToolset, type ToolsetUnderTest } from './test-toolset.js';
export { Every, type Tick } from './timed/every.js';
export type { Toolset } from './toolset.js';
export {
  inLanguage,
  isChinese,
  type JsonSchema,
  type PreviewResult,
  type StandIn,
  type StandInAnswer,
  type StandInQuestion,
  type ToolResult,
} from '#contracts';
export {
  type FileInfo,
  type Format,
  type Migration,
  type MigrationStep,
  type NewFile,
  StartupError,
  type StoredFile,
} from '#platform';

// A toolset must use the same copies of these as the toolkit, or its models would miss the transaction.
export { Inject, Injectable, Logger, Module, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
export { InjectConnection, InjectModel } from '@nestjs/mongoose';
export { Type } from 'class-transformer';
export * from 'class-validator';
export { type Connection, type Model, Schema, Types } from 'mongoose';
