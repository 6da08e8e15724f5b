import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { ProtocolError } from '@modelcontextprotocol/client';
import type { Args } from '#contracts';
import { type Call, inLanguage, type Outcome, Preview, Stage, Tool, ToolError, Tools, type Toolset } from '#toolkit';
import type { ServerConfig } from './config.js';
import type { Listing, ServerLink } from './server-link.js';
import { MAX_MESSAGE_BYTES, TOO_LARGE } from './stdio.js';
import { type BridgedTool, metaOf, optionsOf, outcomeOf } from './translate.js';

const MAX_GUIDANCE_LENGTH = 8000;
/** How long a call waits for a server that may be restarting. */
const PATIENCE_MS = 5000;
const RETRY_MS = 250;

/** One class of the toolkit's for each tool of the server. */
export function toolsetOf(
  server: ServerConfig,
  link: Pick<ServerLink, 'list' | 'call'>,
  tools: BridgedTool[],
  instructions: string,
): Toolset {
  const classes = tools.map((tool) => {
    const { options } = tool;

    @Tools()
    class Bridged {
      @Stage(options.name)
      check(_args: Args, call: Call): Promise<void> {
        return requireUnchanged(server, link, tool, call);
      }

      @Tool(options)
      run(args: Args, call: Call): Promise<Outcome> {
        return forward(link, tool, args, call);
      }
    }

    @Tools()
    class Consent {
      @Preview(options.name)
      async describe(args: Args): Promise<{ message: string }> {
        return { message: `${options.name} ${JSON.stringify(args)}` };
      }
    }

    return options.destructive ? [Bridged, Consent] : [Bridged];
  });
  return { name: server.name, guidance: instructions.slice(0, MAX_GUIDANCE_LENGTH), tools: classes.flat() };
}

/**
 * Runs before each try, and refuses the call if the server is down or the tool's declaration has changed. Nothing was
 * sent, so the call is certainly not done, unless the tool is idempotent and an earlier try reached the server.
 */
async function requireUnchanged(
  server: ServerConfig,
  link: Pick<ServerLink, 'list'>,
  { source, options }: BridgedTool,
  { locale, signal }: Call,
): Promise<void> {
  const [chinese, english] = options.idempotent
    ? ['这次尝试没有发出', 'this try was not sent']
    : ['没有执行', 'it was not done'];
  const listing = await listPatiently(link, signal);
  if (!listing) {
    const message = inLanguage(
      locale,
      `连不上 ${server.name}，${chinese}。`,
      `${server.name} cannot be reached, so ${english}.`,
    );
    // A `ToolError` would end the retries of a call whose first try is still unknown.
    throw options.idempotent ? new Error(message) : new ToolError('tool_failed', message);
  }
  const now = listing.tools.find(({ name }) => name === source.name);
  if (now && isDeepStrictEqual({ ...optionsOf(server, now), description: '' }, { ...options, description: '' })) return;
  const message = inLanguage(
    locale,
    `${options.name} 已变更或被移除，${chinese}。`,
    `${options.name} has changed or gone, so ${english}.`,
  );
  throw new ToolError(now ? 'conflict' : 'unknown_tool', message);
}

async function listPatiently(link: Pick<ServerLink, 'list'>, signal: AbortSignal): Promise<Listing | null> {
  const endsAt = Date.now() + PATIENCE_MS;
  for (; ; await sleep(RETRY_MS)) {
    const listing = await link.list().catch(() => null);
    if (listing || signal.aborted || Date.now() > endsAt) return listing;
  }
}

async function forward(
  link: Pick<ServerLink, 'call'>,
  { source, options }: BridgedTool,
  args: Args,
  call: Call,
): Promise<Outcome> {
  // MCP does not say that a tool which reports an error has changed nothing.
  const failure = (message: string): ToolError =>
    new ToolError(options.effect === 'read' ? 'tool_error' : 'outcome_unknown', message);
  const result = await link
    .call(
      { name: source.name, arguments: args, _meta: metaOf(call) },
      {
        signal: call.signal,
        // The signal ends the wait. The client's own limit must not come first.
        timeout: 2 * options.timeoutMs!,
        onprogress: ({ progress, total, message }) => call.progress({ done: progress, total, message }),
        // A call that was done stays done, even if its result does not fit the server's own schema.
        toolDefinition: { ...source, outputSchema: undefined },
      },
    )
    .catch((error: unknown) => {
      call.signal.throwIfAborted();
      throw error instanceof ProtocolError ? failure(error.message) : error;
    });
  if (result.isError)
    throw failure(
      outcomeOf(result, inLanguage(call.locale, '工具报告了错误。', 'The tool reported an error.')).message,
    );
  const done = inLanguage(call.locale, `${options.name} 已完成。`, `${options.name} is done.`);
  if (!result._meta?.[TOO_LARGE]) return outcomeOf(result, done);
  // As the toolkit treats a large result: a read is refused, and what was done is still reported as done.
  if (options.effect !== 'read') return { message: done, shortened: true } as Outcome;
  throw new ToolError('result_too_large', `The result is over ${MAX_MESSAGE_BYTES} bytes. Ask for less at a time.`);
}
