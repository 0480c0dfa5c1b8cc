import { QueryError } from './database-errors.js';

/**
 * The kinds of error whose message has a value only between quotes, if at all. Any other kind may
 * repeat its input anywhere, as parsers do.
 */
const discreetKinds =
  /^(Error|TypeError|(Abort|Timeout|Query|DatabaseUnavailable|Refused|Outbound|Reply)Error|KafkaJS\w+)$/;
/** For these SQL states, what Postgres quotes is the name of a constraint, table, column or role. */
const quotesOnlyNames = /^(23|28|3D|3F|42(?!601))/;
/** From the first quote to the last, since the value may hold quotes of its own. */
const quoted = /(?:["`‘“]|(?<!\w)')(.*["'`’”]|.*)/s;
const maxLength = 500;

/** An error's message without the values that it quotes, which may be a customer's words or a key. */
export function discreetMessageOf(thrown: unknown): string {
  if (typeof thrown !== 'object' || thrown === null) return `a thrown ${typeof thrown}`;
  const { name, message } = thrown as Partial<Error>;
  if (typeof name !== 'string' || typeof message !== 'string') return 'a thrown object';
  // A vendor's SDK puts the answer's headers on its error, and the answer's prose in the message.
  if (!discreetKinds.test(name) || 'headers' in thrown) return `${name}, with its message withheld`;

  const keepsQuotes = thrown instanceof QueryError && quotesOnlyNames.test(thrown.sqlState ?? '');
  const [firstLine = ''] = (keepsQuotes ? message : message.replace(quoted, '"…"')).split('\n');
  return firstLine.slice(0, maxLength);
}
