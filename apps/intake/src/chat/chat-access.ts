import { randomBytes, randomUUID } from 'node:crypto';
import type { ChatGrant, ChatRequest, Customer, Shop } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { bearerTokenOf, Refusal, sha256, Shops, type Request } from '@makegood/service';
import { Injectable } from '@nestjs/common';
import { caseIdOf } from '../receive-ticket.js';

/** A chat, as one of its tokens opens it. */
export interface Chat {
  shop: Shop;
  customer: Customer;
  /** One of the shop's own people, when it was not its backend that issued the token. */
  issuedBy: string | null;
  ticketId: string;
  caseId: string;
  expiresAt: string;
}

function idsOf(shop: Shop, chatId: string): Pick<Chat, 'ticketId' | 'caseId'> {
  const ticketId = `chat-${chatId}`;
  return { ticketId, caseId: caseIdOf(shop.id, ticketId) };
}

/** A visitor's address counts only if the shop vouches for it. */
function vouchedFor(customer: Customer): Customer {
  return { ...customer, emailVerified: customer.emailVerified ?? customer.authenticated === true };
}

/** Someone who only types a customer's address is another sender than that customer. */
export function senderKeyOf(
  shop: Shop,
  { email, id, authenticated, emailVerified }: Customer,
): string {
  const sender = [email.toLowerCase(), id ?? null, authenticated === true, emailVerified];
  return sha256(JSON.stringify([shop.id, ...sender]));
}

/** Issues chat tokens, which are stored as hashes, and limits what their holders send. */
@Injectable()
export class ChatAccess {
  constructor(
    private readonly database: Database,
    private readonly shops: Shops,
  ) {}

  async grant(shop: Shop, request: ChatRequest, issuedBy: string | null): Promise<ChatGrant> {
    const customer = vouchedFor(request.customer);
    if (request.chatId) await this.requireOwner(shop, request.chatId, customer);
    const chatId = request.chatId ?? (await this.start(shop, customer));

    const token = `mgc_${randomBytes(32).toString('base64url')}`;
    const lifetimeMs = shop.conversation.chat.tokenMinutes * 60_000;
    const expiresAt = new Date(Date.now() + lifetimeMs).toISOString();
    await this.database.query('INSERT INTO chat_tokens VALUES ($1, $2, $3, $4)', [
      sha256(token),
      chatId,
      expiresAt,
      issuedBy,
    ]);
    await this.forgetExpired();
    return { chatId, ...idsOf(shop, chatId), token, expiresAt };
  }

  async chatOf(request: Request): Promise<Chat> {
    const [row] = await this.database.query<
      Pick<Chat, 'customer' | 'expiresAt' | 'issuedBy'> & { id: string; shopId: string }
    >(
      `SELECT id, shop_id AS "shopId", customer, expires_at AS "expiresAt", issued_by AS "issuedBy"
         FROM chat_tokens JOIN chats ON chats.id = chat_id
        WHERE sha256 = $1 AND expires_at > $2`,
      [sha256(bearerTokenOf(request)), new Date()],
    );
    const shop = row && this.shops.find(row.shopId);
    if (!row || !shop) throw new Refusal(401, 'The chat token is not known, or has expired.');
    const { customer, expiresAt, issuedBy } = row;
    return { shop, customer, expiresAt, issuedBy, ...idsOf(shop, row.id) };
  }

  /** Counted in Postgres, so that the limit holds across replicas. */
  async countMessage({ shop, customer }: Chat): Promise<void> {
    const limit = shop.conversation.chat.messagesPerMinute;
    const [rate] = await this.database.query<{ messages: number; secondsLeft: number }>(
      `INSERT INTO chat_rates AS rate VALUES ($1, now() + interval '1 minute', 1)
           ON CONFLICT (sender_key) DO UPDATE
          SET messages = CASE WHEN rate.ends_at > now() THEN rate.messages + 1 ELSE 1 END,
              ends_at = CASE WHEN rate.ends_at > now() THEN rate.ends_at ELSE excluded.ends_at END
       RETURNING messages, ceil(extract(epoch FROM ends_at - now()))::int AS "secondsLeft"`,
      [senderKeyOf(shop, customer)],
    );
    if (rate && rate.messages > limit) {
      throw new Refusal(429, `A customer may send ${limit} messages a minute.`, rate.secondsLeft);
    }
  }

  private async start(shop: Shop, customer: Customer): Promise<string> {
    const id = randomUUID();
    await this.database.query('INSERT INTO chats VALUES ($1, $2, $3)', [id, shop.id, customer]);
    return id;
  }

  private async requireOwner(shop: Shop, chatId: string, customer: Customer): Promise<void> {
    const [chat] = await this.database.query<{ customer: Customer }>(
      'SELECT customer FROM chats WHERE id = $1 AND shop_id = $2',
      [chatId, shop.id],
    );
    if (!chat || senderKeyOf(shop, chat.customer) !== senderKeyOf(shop, customer)) {
      throw new Refusal(404, 'This customer has no such chat.');
    }
  }

  private async forgetExpired(): Promise<void> {
    await this.database.query('DELETE FROM chat_tokens WHERE expires_at < now()');
    await this.database.query('DELETE FROM chat_rates WHERE ends_at < now()');
  }
}
