package session

import "encoding/json"

// Cookie is a cookie as Playwright saves it.
type Cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in seconds since 1970; -1 or absent for a session cookie.
	Expires  float64 `json:"expires,omitzero"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
	// PartitionKey is the top-level site under which a partitioned cookie is sent.
	PartitionKey string `json:"partitionKey,omitempty"`
	// CrossSiteAncestor says that it is sent only below a frame of another site. Absent means true.
	CrossSiteAncestor *bool `json:"_crHasCrossSiteAncestor,omitempty"`
}

// partition is a partition key as the DevTools protocol has it.
type partition struct {
	Site              string `json:"topLevelSite"`
	CrossSiteAncestor *bool  `json:"hasCrossSiteAncestor"`
}

// plainCookie is a Cookie without its way of decoding.
type plainCookie Cookie

// UnmarshalJSON reads a cookie of Playwright's or of the DevTools protocol, whose partition key is an object.
func (c *Cookie) UnmarshalJSON(text []byte) error {
	either := struct {
		*plainCookie
		Key json.RawMessage `json:"partitionKey"`
	}{plainCookie: (*plainCookie)(c)}
	if err := json.Unmarshal(text, &either); err != nil || either.Key == nil {
		return err
	}
	if either.Key[0] != '{' {
		return json.Unmarshal(either.Key, &c.PartitionKey)
	}
	var key partition
	err := json.Unmarshal(either.Key, &key)
	c.PartitionKey, c.CrossSiteAncestor = key.Site, key.CrossSiteAncestor
	return err
}
