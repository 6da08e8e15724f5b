import { describeSpan, type SpanOptions } from '#platform';
import type { Answer } from '../../model/index.js';
import { hasProvider, type Settings } from '../../settings.js';
import type { Run } from '../logic/run.js';

/** The span of one question to the model, with its retries, in OpenTelemetry's GenAI conventions. */
export function chatSpanOf({ model, agent, conversationId }: Run, settings: Settings): SpanOptions {
  const isModel = hasProvider(settings);
  return {
    isClient: true,
    attributes: {
      'gen_ai.operation.name': 'chat',
      // It names the protocol. The server's address tells compatible providers apart.
      'gen_ai.provider.name': isModel ? 'openai' : 'tallyline',
      'server.address': isModel ? new URL(settings.OPENAI_BASE_URL ?? 'https://api.openai.com').hostname : undefined,
      'gen_ai.request.model': model!,
      'gen_ai.agent.name': agent?.name,
      'gen_ai.conversation.id': conversationId ?? undefined,
    },
  };
}

export function describeAnswer(answer: Answer): void {
  describeSpan({
    'gen_ai.usage.input_tokens': answer.usage.promptTokens,
    'gen_ai.usage.cache_read.input_tokens': answer.usage.cachedTokens,
    'gen_ai.usage.output_tokens': answer.usage.completionTokens,
    'error.type': 'error' in answer ? answer.error.code : undefined,
  });
}
