import { describeIssues } from '@makegood/contracts';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import type { z } from 'zod';
import { Refusal } from './problem.js';

const maxIssuesShown = 10;

export function validated<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Refusal(400, describeIssues(result.error).slice(0, maxIssuesShown).join('; '));
}

/** Applies the `schema` of a `@Body`, `@Query` or `@Param`. A path that fails it names nothing. */
export class SchemaPipe implements PipeTransform {
  transform(value: unknown, { schema, type }: ArgumentMetadata): unknown {
    if (!schema) return value;
    if (type !== 'param') return validated(schema as z.ZodType, value);
    const result = (schema as z.ZodType).safeParse(value);
    if (!result.success) throw new Refusal(404, 'There is nothing with that id.');
    return result.data;
  }
}
