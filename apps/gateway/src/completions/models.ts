import { Problem } from '../http/problem.js';
import type { Wire } from './wire.js';

export const AGENT = 'tallyline';
const NO_TOOLS = `${AGENT}-no-tools`;

export interface ModelChoice {
  /** The provider's model. */
  model: string;
  withTools: boolean;
}

/** The provider's own names are not listed: a frontend that also talks to the provider would take the two for one. */
export function modelNames(configured: string[]): string[] {
  return [AGENT, NO_TOOLS, ...(configured.length > 1 ? configured.map((name) => `${AGENT}/${name}`) : [])];
}

/** They are accepted all the same, so that an app which already names one changes only its base URL. */
export function chooseModel(name: string, configured: string[]): ModelChoice {
  if (name === AGENT || name === NO_TOOLS) return { model: configured[0]!, withTools: name === AGENT };
  const model = configured.find((each) => name === each || name === `${AGENT}/${each}`);
  if (model) return { model, withTools: true };
  throw new Problem(404, 'model_not_found', `model must be one of: ${modelNames(configured).join(', ')}.`, {
    fields: { param: 'model' },
  });
}

export const viewOfModel = (id: string): Wire['ChatModel'] => ({ id, object: 'model', created: 0, owned_by: AGENT });
