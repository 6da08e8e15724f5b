import type { ModelFailure } from '../types.js';
import type { Fault } from './classify.js';
import type { RequestError } from './request-error.js';

const MAX_QUOTE_CHARS = 300;

export type Cause = Fault | 'no_tools' | 'unusable' | 'out_of_tokens' | 'only_thought' | 'interrupted';

const FAILURES: Record<Cause, [code: string, message: string]> = {
  auth: ['model_auth', 'The provider refused the key. Check OPENAI_API_KEY, and that it is for OPENAI_BASE_URL.'],
  region: ['model_rejected', 'The provider does not serve the region that the gateway is in. Choose another provider.'],
  over_tier: [
    'model_rate_limited',
    "One request needs more tokens than the account may use in a minute. Lower MAX_TOKENS, or raise the account's tier.",
  ],
  quota: ['model_quota', 'The account behind OPENAI_API_KEY is out of credit or quota.'],
  unknown_model: ['model_not_found', 'The provider has no such model. Check OPENAI_MODEL.'],
  wrong_url: [
    'model_not_found',
    'No model answers at this address. Check OPENAI_BASE_URL, which usually ends in /v1, OPENAI_MODEL and any MODEL_API.',
  ],
  context: [
    'model_context_exceeded',
    "The message does not fit the model's context, even without history. Shorten it, lower MAX_TOKENS, or give the model a larger context.",
  ],
  rate_limit: ['model_rate_limited', 'The provider is limiting requests. Try again later.'],
  unavailable: ['model_unavailable', 'The provider failed to answer. Try again later.'],
  unreachable: [
    'model_unavailable',
    'The connection to the provider failed. Check that it is up, and OPENAI_BASE_URL and any HTTPS_PROXY.',
  ],
  silent: ['model_timeout', 'The model stayed silent for too long. For a slow model, raise MODEL_IDLE_SECONDS.'],
  overdue: ['model_timeout', 'The model took too long. For a slow model, raise MODEL_TIMEOUT_SECONDS.'],
  rejected: ['model_rejected', 'The provider rejected the request.'],
  no_tools: ['model_rejected', 'This model does not take tools. Set TOOL_CALLING to auto or json_plan.'],
  bad_call: ['model_bad_answer', 'The model kept writing tool calls that the provider could not read.'],
  unusable: ['model_bad_answer', 'The model gave no usable answer. Try again, or choose another in OPENAI_MODEL.'],
  interrupted: [
    'model_bad_answer',
    'The provider broke off the answer, as it does when it is overloaded or filters content.',
  ],
  out_of_tokens: ['model_bad_answer', 'The model ran out of tokens before it answered. Raise MAX_TOKENS.'],
  only_thought: [
    'model_bad_answer',
    'The model spent all its tokens on thinking. Lower its effort in MODEL_EXTRA_BODY, or raise MODEL_THINKING_TOKENS or MAX_TOKENS.',
  ],
};

export function describeFailure(cause: Cause, error?: RequestError, apiKey?: string): ModelFailure {
  const [code, message] = FAILURES[cause];
  // A provider that refuses a key often quotes part of it.
  const summary = cause === 'auth' ? '' : (error?.summary ?? '');
  const quote = (apiKey ? summary.replaceAll(apiKey, '[key]') : summary).slice(0, MAX_QUOTE_CHARS);
  const details = [error?.status && `HTTP ${error.status}`, quote].filter(Boolean).join(': ');
  return { code, message: details ? `${message} (${details})` : message };
}
