import { Ajv, type ErrorObject } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import type { JsonSchema } from '#contracts';
import type { Checker } from './input.js';

/** The part of https://standardschema.dev that the toolkit uses. */
export interface StandardSchema<Output = unknown> {
  readonly '~standard': {
    readonly types?: { readonly output: Output };
    readonly validate: (value: unknown) => StandardResult | Promise<StandardResult>;
    readonly jsonSchema?: { readonly input: (options: { target: 'draft-2020-12' }) => Record<string, unknown> };
  };
}

interface StandardResult {
  readonly value?: unknown;
  readonly issues?: readonly {
    readonly message: string;
    readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[];
  }[];
}

export function jsonSchemaChecker({ $schema, ...parameters }: JsonSchema): Checker {
  const Dialect = /draft-0\d/.test(String($schema)) ? Ajv : Ajv2020;
  // Schemas from elsewhere carry keywords and formats of their own, which the standard says to pass over.
  const ajv = new Dialect({ strict: false, logger: false, allErrors: true, ownProperties: true, formats: fullFormats });
  const isValid = ajv.compile(parameters);
  return {
    parameters,
    grounding: {},
    check: (value) => (isValid(value) ? { value } : { faults: isValid.errors!.map(faultOf) }),
  };
}

function faultOf({ instancePath, keyword, params, message }: ErrorObject): string {
  const pathTo = (...more: unknown[]): string => [...instancePath.split('/').slice(1), ...more].join('.');
  if (keyword === 'required') return `${pathTo(params.missingProperty)} is required`;
  if (keyword === 'additionalProperties') return `there is no field ${pathTo(params.additionalProperty)}`;
  if (keyword === 'enum') return `${pathTo()} must be one of: ${(params.allowedValues as unknown[]).join(', ')}`;
  return `${pathTo() || 'the arguments'} ${message}`;
}

export function standardSchemaChecker({ '~standard': standard }: StandardSchema): Checker {
  if (!standard.jsonSchema) throw new Error('its library gives no JSON Schema, as Zod does from 4.2 on');
  const { $schema, ...parameters } = standard.jsonSchema.input({ target: 'draft-2020-12' });
  return {
    parameters,
    grounding: {},
    async check(args) {
      const { value, issues } = await standard.validate(args);
      if (!issues) return { value: value as object };
      const faults = issues.map(({ path = [], message }) => {
        const field = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
        return field ? `${field}: ${message}` : message;
      });
      return { faults };
    },
  };
}
