import type { ModuleMetadata, Provider, Type } from '@nestjs/common';
import type { ModelDefinition } from '@nestjs/mongoose';
import type { StandIn } from '#contracts';
import type { Format } from '#platform';
import type { Call } from './declare/call.js';
import type { Guide } from './declare/guide.js';
import type { PlainTool } from './declare/tool.js';
import type { PostgresOptions } from './postgres/sql.js';

/** A set of tools with a queue and a database of its own. */
export interface Toolset {
  /** Up to 30 of a-z, 0-9 and `-`. It names the queue and the database, so it must never change. */
  name: string;
  /** While two versions run side by side, models see the higher one's tools. */
  version?: string;
  /** What a model should know to use these tools well. It goes into the system prompt. */
  guidance?: string;
  /** Reads messages in place of a model where no provider is set, or before it with the guide's `standInFirst`. */
  standIn?: StandIn;
  /** When each tool is shown to a model, worked examples, and the guardrails that its calls pass. */
  guide?: Guide;
  /** Classes marked `@Tools()`, and `tool()` objects. The `@Tool()` methods of any provider are found as well. */
  tools?: (Type | PlainTool)[];
  /** Mongoose models, for `@InjectModel(name)`. Within a write, each joins its transaction by itself. */
  models?: ModelDefinition[];
  /** In place of `models`: writes and their receipts commit in PostgreSQL, through `Sql` or a `TransactionPool`. */
  postgres?: PostgresOptions;
  /** Nest providers, for its tools to inject. */
  providers?: Provider[];
  /** Nest modules, for a toolset that is large enough to group its tools by feature. */
  imports?: ModuleMetadata['imports'];
  /** What request-scoped providers are given as Nest's `REQUEST` during a call. */
  request?(call: Call): object | Promise<object>;
  /** The version of each kind of stored document. An executor refuses to start on newer data. */
  formats?: Record<string, Format>;
}
