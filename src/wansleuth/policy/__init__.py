"""Pure: packets against ACLs, the firewall, data policy and routes; the smallest fix; what it opens."""
