import type { Args, GroundedFields } from '#contracts';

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
