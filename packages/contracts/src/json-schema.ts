import { z } from 'zod';

/** A schema as the OpenAPI and AsyncAPI documents publish it. */
export function jsonSchemaOf(
  schema: z.ZodType,
  io: 'input' | 'output',
  target: 'draft-2020-12' | 'draft-07' = 'draft-2020-12',
): object {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, {
    io,
    target,
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      // A later release may add fields to an answer.
      const isClosed = io === 'output' && jsonSchema.additionalProperties === false;
      if (isClosed) delete jsonSchema.additionalProperties;
      // Many validators misread a Unicode property, and would then refuse good values.
      for (const part of [jsonSchema, ...(jsonSchema.allOf ?? [])]) {
        if (part.pattern?.includes('\\p{')) delete part.pattern;
      }
    },
  });
  return converted;
}
