import type { Type } from '@nestjs/common';
import { defaultMetadataStorage } from 'class-transformer/cjs/storage.js';
import { targetConstructorToSchema, validationMetadatasToSchemas } from 'class-validator-jsonschema';
import { isRecord, type JsonSchema } from '#contracts';
import { StartupError } from '#platform';
import { fieldSchemas } from '../declare/fields.js';

const MAX_NESTING = 8;

/** A DTO's JSON Schema, with nested DTOs written in place, since many providers refuse `$ref`. */
export function schemaOf(dto: Type): JsonSchema {
  const options = {
    additionalConverters: fieldSchemas,
    classTransformerMetadataStorage: defaultMetadataStorage,
    refPointerPrefix: '',
  };
  const inline = (node: unknown, depth: number): unknown => {
    if (Array.isArray(node)) return node.map((item) => inline(item, depth));
    if (!isRecord(node)) return node;
    const { $ref, ...rest } = node;
    if (typeof $ref !== 'string') {
      return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, inline(value, depth)]));
    }
    if (depth === MAX_NESTING) throw new StartupError(`${dto.name} nests more than ${MAX_NESTING} DTOs deep.`);
    return inline({ ...validationMetadatasToSchemas(options)[$ref], ...rest }, depth + 1);
  };
  const { properties = {}, required = [] } = inline(targetConstructorToSchema(dto, options), 0) as JsonSchema;
  return { type: 'object', properties, ...(required.length > 0 && { required }) };
}
