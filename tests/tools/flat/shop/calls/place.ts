export default async function place({ email }, { sql, visitorId }) {
  await sql`DELETE FROM business.cart_line WHERE visitor_id = ${visitorId}`;
  return sql`INSERT INTO business.order (visitor_id) VALUES (${visitorId}) RETURNING *`;
}
