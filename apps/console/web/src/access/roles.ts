import type { Limits, Role } from '@makegood/contracts';
import { money } from '../ui/amounts.js';

export const rolePowers: Record<Role, string> = {
  reviewer: 'Reads conversations and decides refunds.',
  auditor: 'Reads cases and their audit trails.',
  admin: 'Does everything, and manages people and the controls.',
  integration: 'Hands in tickets, chats and warehouse receipts.',
};

export function describeLimits(limits: Limits): string {
  if (limits === null) return 'No limit';
  const each = Object.entries(limits).map(([currency, minor]) => money(minor, currency));
  return each.join(' · ') || 'May approve nothing';
}
