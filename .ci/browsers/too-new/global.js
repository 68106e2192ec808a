structuredClone({});
