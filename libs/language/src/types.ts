import type { Args, GroundedFields } from '#contracts';

/** A time that a message names, as calendar days with both ends included. */
export interface TimeHint {
  phrase: string;
  start: string;
  end: string;
}

export interface Adjustment {
  field: string;
  from: string | null;
  to: string | null;
  phrase: string;
}

export interface CallToGround {
  name: string;
  /** Already converted to the schema's types, but not yet validated. */
  args: Args;
  fields: GroundedFields;
}

export interface GroundedCall {
  args: Args;
  adjustments: Adjustment[];
}
