import { ALLOW, type Guardrail } from '../guardrail.js';

/** Puts the id of the message's only picture in the field that `checks.picture` names, unless it holds a file's id. */
export const pictureField: Guardrail = ({ tool, args }, { context: { files = [] } }) => {
  const field = tool.guide?.checks?.picture;
  const [picture, another] = files.filter((file) => file.picture);
  if (!field || !picture || another || files.some(({ id }) => id === args[field])) return ALLOW;
  const from = typeof args[field] === 'string' ? args[field] : null;
  return {
    kind: 'rewrite',
    args: { ...args, [field]: picture.id },
    adjustments: [{ field, from, to: picture.id, phrase: picture.name }],
  };
};
