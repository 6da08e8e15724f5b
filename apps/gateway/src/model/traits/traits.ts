/** How one model at one endpoint differs from OpenAI's. All of it is learned from the model's own answers. */
export interface Traits {
  /** It refuses `tools`, so it gets the JSON plan. */
  noTools?: boolean;
  noStreaming?: boolean;
  noPictures?: boolean;
  noSystemRole?: boolean;
  /** Optional fields of the request, or of a replayed assistant message, that it refuses. */
  omit?: string[];
  /** It wants `max_completion_tokens` for `max_tokens`. */
  newTokenLimit?: boolean;
  /** It takes tools only with `reasoning_effort: "none"`. */
  reasoningOff?: boolean;
  /** It wants "" for null beside tool calls. */
  blankContent?: boolean;
  nineCharIds?: boolean;
  /** It wants these on every assistant message with calls, even on one that another model wrote. */
  needsReasoning?: boolean;
  needsSignature?: boolean;
  /** It refuses tool messages in a request without `tools`. */
  flatWithoutTools?: boolean;
  plainSchemas?: boolean;
  nullableOptionals?: boolean;
  /** Its text begins inside reasoning: only the closing tag is sent. */
  startsInReasoning?: boolean;
}
