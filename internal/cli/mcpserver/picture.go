package mcpserver

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/pagereel/pagereel/internal/report/answer"
)

type pictureInput struct {
	ID string `json:"id" jsonschema:"the id of a change or a fault, as an earlier answer gave it"`
}

func (b Backend) picture(_ context.Context, _ *mcp.CallToolRequest, in pictureInput) (*mcp.CallToolResult, any, error) {
	pictures, err := b.Pictures(in.ID)
	if err != nil {
		return nil, nil, clipError(err)
	}
	result := &mcp.CallToolResult{}
	for _, picture := range pictures {
		result.Content = append(result.Content, &mcp.TextContent{Text: answer.Clip(picture.Caption)})
		if picture.JPEG != nil {
			result.Content = append(result.Content, &mcp.ImageContent{Data: picture.JPEG, MIMEType: "image/jpeg"})
		}
	}
	return result, nil, nil
}
