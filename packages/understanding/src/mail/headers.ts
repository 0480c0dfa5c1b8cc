export type MailHeaders = Readonly<Record<string, string | readonly string[] | undefined>>;

/** Every value of a header, lower-cased and in the order given, whatever the case of its name. */
export function headerValues(headers: MailHeaders | null | undefined, name: string): string[] {
  return Object.entries(headers ?? {})
    .filter(([key]) => key.trim().toLowerCase() === name)
    .flatMap(([, value]) => value ?? [])
    .map((value) => value.trim().toLowerCase());
}
