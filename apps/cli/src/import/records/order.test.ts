import { describe, expect, it } from '@jest/globals';
import { describeLayouts } from '../layout.js';
import { read, refund } from '../test-reader.js';

describe('orders', () => {
  const header =
    'order_id,customer_email,currency,placed_at,delivered_at,line_id,category,quantity,unit_price,shipping,payment_method';

  it('joins rows that are apart, and adds up the payment', async () => {
    const { orders } = await read([
      header,
      'A,pat@example.com,USD,2024-03-01,2024-03-04,l1,home,2,10.50,4.99,PayPal',
      'B,,JPY,2024-03-02,,l1,toys,1,1500,,',
      ',,,,,l2,toys,1,200,,',
      '#A,,,,,l2,sale,1,5,4.99,',
    ]);

    expect(orders[0]).toMatchObject({
      id: 'B',
      status: 'paid',
      payments: [{ capturedMinor: 1700 }],
    });
    expect(orders[1]).toMatchObject({
      id: 'A',
      customer: { email: 'pat@example.com' },
      status: 'delivered',
      deliveredAt: '2024-03-04T00:00:00.000Z',
      lines: [
        { id: 'l1', category: 'home', quantity: 2, unitPriceMinor: 1050 },
        { id: 'l2', category: 'sale', quantity: 1, unitPriceMinor: 500 },
      ],
      shipping: { amountMinor: 499 },
      payments: [{ method: 'paypal', capturedMinor: 3099 }],
    });
  });

  it.each([
    ['A,,,,,l2,,two,5,,', 'quantity "two" is not a number'],
    ['A,,,,,l2,,1,€5,,', 'unit_price "€5" is not in the currency USD'],
    ['A,,,,,l2,,1,-5,,', 'unit_price "-5" is negative'],
    ['A,,,,,l1,,1,5,,', 'line_id "l1" is also on line 2'],
    ['A,,,,,l2,,1,5,3,', 'shipping "3" differs from "2" on line 2'],
    ['A,,,,,l2,,1,5,50,2,card', 'it has 12 cells and the header has 11'],
  ])('leaves out the whole order for %s', async (row, cause) => {
    const good = (id) => `${id},,USD,2024-03-01,,l1,,1,10,2,card`;
    const { orders, bad } = await read([header, good('A'), row, good('B')]);

    expect(orders.map(({ id }) => id)).toEqual(['B']);
    expect(bad).toEqual([expect.stringContaining(`3: ${cause}`)]);
  });

  it("reads Shopify's sums of tax and discount by the total", async () => {
    const { orders, remarks, tables } = await read([
      'Name,Email,Currency,Shipping,Taxes,Total,Discount Amount,Created at,Lineitem quantity,Lineitem price,Lineitem sku,Lineitem discount,Id',
      '#1001,a@example.com,USD,5.00,10.01,105.01,10.00,2024-03-01 10:00:00 -0500,1,85.00,MUG,10.00,61182',
      '#1001,a@example.com,,,,,,2024-03-01 10:00:00 -0500,1,15.00,MUG,0.00,',
      '#1002,b@example.com,EUR,0.00,19.00,119.00,0.00,2024-03-01 10:00:00 +0100,1,119.00,,0.00,61183',
    ]);

    expect(orders).toMatchObject([
      {
        id: '1001',
        taxIncluded: false,
        discountMinor: 0,
        lines: [
          { id: 'MUG', discountMinor: 1000, taxMinor: 834 },
          { id: 'MUG#2', taxMinor: 167 },
        ],
      },
      { id: '1002', taxIncluded: true, lines: [{ id: '1', taxMinor: 1900 }] },
    ]);
    expect(remarks).toEqual([]);
    expect(describeLayouts(tables[0].layouts)).toEqual([
      expect.stringContaining(
        'Read as orders: Name as order_id, Email as customer_email, Currency,',
      ),
      '  Ignored: Id',
    ]);
  });

  it("does not make WooCommerce's guests one customer", async () => {
    const { orders, remarks } = await read([
      'order_number,order_date,customer_id,order_currency,item_quantity,item_price',
      '7,2024-03-01,0,USD,1,5',
    ]);
    expect(orders.map(({ customer }) => customer)).toEqual([{}]);
    expect(remarks).toEqual([expect.stringContaining('without a customer_email')]);
  });

  it('reads a wrapped category, and an id as a data frame writes it', async () => {
    const { orders } = await read([
      header,
      '7.0,,USD,2024-03-01,,l1,"home\r\nde\u0301cor",1,5,,Card',
      '7,,USD,2024-03-01,,l2,toys,1,5,,card',
    ]);
    expect(orders).toMatchObject([
      { id: '7', lines: [{ category: 'home décor' }, { category: 'toys' }] },
    ]);
  });

  it("takes the API's nested shape, without the names of goods", async () => {
    const order = {
      ...{ id: '#7', currency: 'USD', status: 'paid', placedAt: '2024-03-01T00:00:00Z' },
      lines: [{ id: 'l1', name: 'Stoneware mug', quantity: 1, unitPriceMinor: 500 }],
      payments: [{ id: 'pi_1', capturedMinor: 500 }],
      disputes: [{ paymentId: 'pi_1', amountMinor: 500, status: 'lost' }],
    };
    const lines = [order, order, { ...order, placedAt: 5 }, refund].map((it) => JSON.stringify(it));
    const { orders, refunds, bad } = await read([...lines, '{"id":']);

    expect(orders).toMatchObject([{ id: '7', disputes: order.disputes }]);
    expect(JSON.stringify(orders)).not.toContain('Stoneware');
    expect(refunds).toEqual([refund]);
    expect(bad).toEqual([
      '2: the order "7" is already on line 1, which is the one taken',
      expect.stringContaining('3: placedAt:'),
      expect.stringContaining('5: not valid JSON'),
    ]);
  });
});
