// From a brief for a simulated customer to what that customer says about each order.

export interface DerivedRequest {
  orderId: string;
  text: string;
}

const orderNumber = /#?\bW\d{7}\b/g;
/** A sentence's end, or a semicolon before words that name an order. */
const statementEnd = /(?<=[.!?])\s+|(?<=;)\s+(?=[^.;:]{0,80}\bW\d{7}\b)/;
const asksForMoney = /\b(?:return|cancel|refund)/i;

const firstPerson: [RegExp, string][] = [
  [/\byou(?: are|['’]re)\b/gi, 'I am'],
  [/\byou were\b/gi, 'I was'],
  [/\b(to|for|with|gives?|tells?|asks?|helps?|sends?|lets?) you\b/gi, '$1 me'],
  [/\byourself\b/gi, 'myself'],
  [/\byours\b/gi, 'mine'],
  [/\byour\b/gi, 'my'],
  [/\byou\b/gi, 'I'],
];

function ordersNamedIn(text: string): string[] {
  return (text.match(orderNumber) ?? []).map((id) => (id.startsWith('#') ? id : `#${id}`));
}

/**
 * One request for each order that the instruction asks to return, cancel or refund, and for each
 * of `expectedOrders`, which stand in for the customer's answer to "Which order?".
 */
export function deriveRequests(instruction: string, expectedOrders: string[]): DerivedRequest[] {
  const statements = firstPerson
    .reduce((text, [pattern, words]) => text.replace(pattern, words), instruction.trim())
    .split(statementEnd)
    .map((text) => ({ text, orders: ordersNamedIn(text) }));
  const askedFor = statements.flatMap(({ text, orders }) =>
    asksForMoney.test(text) ? orders : [],
  );

  return [...new Set([...askedFor, ...expectedOrders])].map((orderId) => {
    const isNamed = statements.some(({ orders }) => orders.includes(orderId));
    const said = statements.filter(
      ({ orders }) => !isNamed || orders.length === 0 || orders.includes(orderId),
    );
    return { orderId, text: said.map(({ text }) => text).join(' ') };
  });
}
