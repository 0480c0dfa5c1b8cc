import { localeSchema, parseYamlFile, type PublicationContent } from '@makegood/contracts';
import { z } from 'zod';
import { placeholdersIn, requiredPlaceholders, templates, type TemplateName } from './templates.js';

/** A shop's own wording, by language tag in lower case. */
export type Translations = Map<string, Partial<Record<TemplateName, string>>>;

function textSchemaFor(name: TemplateName): z.ZodOptional<z.ZodString> {
  const allowed = ['shop', ...placeholdersIn(templates[name])];
  return z
    .string()
    .trim()
    .min(1)
    .max(5000)
    .superRefine((text, context) => {
      const used = placeholdersIn(text);
      const complain = (message: string): void => context.addIssue({ code: 'custom', message });
      for (const unknown of used.filter((placeholder) => !allowed.includes(placeholder))) {
        complain(`{${unknown}} is not known here; it can use {${allowed.join('}, {')}}`);
      }
      for (const required of requiredPlaceholders[name] ?? []) {
        if (!used.includes(required)) complain(`must contain {${required}}`);
      }
    })
    .optional();
}

const names = Object.keys(templates) as TemplateName[];
const repliesFileSchema = z.record(
  localeSchema,
  z.strictObject(Object.fromEntries(names.map((name) => [name, textSchemaFor(name)]))),
);

/** Throws a ConfigError that gives the line and the cause of each mistake. */
export function parseRepliesFile(fileName: string, bytes: Uint8Array): Translations {
  const file = parseYamlFile(fileName, bytes, repliesFileSchema);
  return new Map(Object.entries(file).map(([tag, texts]) => [tag.toLowerCase(), texts]));
}

/** `de-AT` falls back to `de`, then to the shop's own language, then to English. */
export function textOf(name: TemplateName, translations: Translations, locales: string[]): string {
  const tags = locales.flatMap((locale) => {
    const parts = locale.toLowerCase().split('-');
    return parts.map((_, cut) => parts.slice(0, parts.length - cut).join('-'));
  });
  for (const tag of [...tags, 'en']) {
    const text = translations.get(tag)?.[name];
    if (text !== undefined) return text;
    if (tag === 'en') break;
  }
  return templates[name];
}

/** The shop's wording over the English that the publication pins. */
export function translationsOf(content: PublicationContent, fileName = 'replies'): Translations {
  const translations: Translations =
    content.replies.trim() === ''
      ? new Map()
      : parseRepliesFile(fileName, Buffer.from(content.replies));
  return translations.set('en', { ...content.templates, ...translations.get('en') });
}
