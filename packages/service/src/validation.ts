import { describeIssues, type PageQuery } from '@makegood/contracts';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { z } from 'zod';
import { Refusal } from './problem.js';

const maxIssuesShown = 10;

export function validated<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Refusal(400, describeIssues(result.error).slice(0, maxIssuesShown).join('; '));
}

/** In lower case, as ids are wherever they are compared as text. */
export const pathIdSchema = z.uuid().toLowerCase();

/** For a list whose cursor is a row's number. 0 stands for the first page. */
export function positionOf({ cursor = '0' }: PageQuery): number {
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new Refusal(400, 'cursor: must be the nextCursor of an earlier page');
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
