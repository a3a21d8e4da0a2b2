/* cleave-model-reader FILE [--own-axes]: reads a model with assimp, under limits that grow with the
 * files it opens, and writes the records of model/stream.h. Only Cleave runs it. */
#include "io/model/stream.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glib.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int BASE_SECONDS = 2;
constexpr int BYTES_A_SECOND = 1 << 20;
constexpr int BASE_MEMORY = 1 << 30;
constexpr int MEMORY_PER_BYTE = 64;

typedef struct {
    GHashTable *paths;
    uint64_t bytes; /* of those files */
} Opened;

static void set_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        _exit(EXIT_FAILURE);
    limit.rlim_cur = MIN(value, limit.rlim_max);
    if (setrlimit(resource, &limit) != 0)
        _exit(EXIT_FAILURE);
}

static void allow_for(uint64_t bytes)
{
    set_limit(RLIMIT_CPU, BASE_SECONDS + bytes / BYTES_A_SECOND);
    set_limit(RLIMIT_AS, BASE_MEMORY + bytes * MEMORY_PER_BYTE);
}

static FILE *stream_of(struct aiFile *file)
{
    return (FILE *)file->UserData;
}

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    return fread(buffer, size, count, stream_of(file));
}

static size_t tell_file(struct aiFile *file)
{
    return ftell(stream_of(file));
}

static size_t measure_file(struct aiFile *file)
{
    struct stat status;
    return fstat(fileno(stream_of(file)), &status) == 0 ? status.st_size : 0;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    return fseek(stream_of(file), (long)offset, origin) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

/* A model can name any path, and waiting on a pipe would use none of the limit on time. */
static struct aiFile *open_file(struct aiFileIO *system, const char *path,
                                [[maybe_unused]] const char *mode)
{
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : nullptr;
    if (!stream)
        return nullptr;
    struct aiFile *file = g_new(struct aiFile, 1);
    *file = (struct aiFile){.ReadProc = read_file,
                            .TellProc = tell_file,
                            .FileSizeProc = measure_file,
                            .SeekProc = seek_file,
                            .UserData = (char *)stream};
    Opened *opened = (Opened *)system->UserData;
    if (g_hash_table_add(opened->paths, g_canonicalize_filename(path, nullptr)))
        opened->bytes += measure_file(file);
    allow_for(MIN(opened->bytes, BASE_MEMORY));
    return file;
}

static void close_file([[maybe_unused]] struct aiFileIO *system, struct aiFile *file)
{
    (void)fclose(stream_of(file));
    g_free(file);
}

static void put_count(FILE *out, uint32_t value)
{
    value = GUINT32_TO_LE(value);
    (void)fwrite_unlocked(&value, sizeof value, 1, out);
}

static void put_floats(FILE *out, const void *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, (const float *)values + i, sizeof bits);
        put_count(out, bits);
    }
}

static void put_blob(FILE *out, const void *bytes, uint32_t size)
{
    put_count(out, size);
    (void)fwrite(bytes, 1, size, out);
}

static void put_text(FILE *out, const char *text)
{
    put_blob(out, text, strlen(text));
}

static uint32_t find_image(const struct aiScene *scene, const char *path)
{
    if (path[0] == '*')
        return MIN(g_ascii_strtoull(path + 1, nullptr, 10), CLV_STREAM_NONE);
    for (unsigned i = 0; i < scene->mNumTextures && *path; i++)
        if (g_str_equal(scene->mTextures[i]->mFilename.data, path))
            return i;
    return CLV_STREAM_NONE;
}

/* Gives which of a mesh's sets of uvs it takes. */
static unsigned find_texture(const struct aiMaterial *material, struct aiString *path)
{
    unsigned set = 0;
    *path = (struct aiString){};
    aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, path, nullptr, &set, nullptr, nullptr,
                         nullptr, nullptr);
    return set;
}

static void put_material(FILE *out, const struct aiScene *scene, const struct aiMaterial *material)
{
    struct aiString name = {}, path, alpha_mode = {};
    struct aiColor4D color = {1, 1, 1, 1};
    int two_sided = 0;
    find_texture(material, &path);
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    /* The forms for one value are inline, and missing from an unoptimised build. */
    aiGetMaterialIntegerArray(material, AI_MATKEY_TWOSIDED, &two_sided, nullptr);
    const bool gltf =
        aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &alpha_mode) == aiReturn_SUCCESS;
    /* Elsewhere a texture takes the colour's place, where glTF multiplies the two. */
    if (gltf || path.length == 0)
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    if (!gltf)
        aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &color.a, nullptr);
    /* Exporters disagree on which way opacity runs, and nobody means a model to be invisible. */
    if (gltf ? !g_str_equal(alpha_mode.data, "BLEND") : color.a == 0)
        color.a = 1;
    const bool holes = gltf ? !g_str_equal(alpha_mode.data, "OPAQUE")
                            : aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0;
    put_count(out, CLV_STREAM_MATERIAL);
    put_text(out, name.data);
    put_floats(out, &color, 4);
    put_count(out, (two_sided ? CLV_STREAM_TWO_SIDED : 0) | (holes ? CLV_STREAM_HAS_HOLES : 0) |
                       (gltf ? CLV_STREAM_LINEAR : 0));
    put_count(out, find_image(scene, path.data));
    put_text(out, path.data);
}

static void put_mesh(FILE *out, const struct aiScene *scene, const struct aiMesh *mesh,
                     uint32_t *omissions)
{
    const struct aiMaterial *material = scene->mMaterials[mesh->mMaterialIndex];
    struct aiString path, name = {};
    const unsigned set = find_texture(material, &path);
    const struct aiVector3D *uvs =
        mesh->mTextureCoords[set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? set : 0];
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    const bool is_default = path.length == 0 && g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME);
    put_count(out, CLV_STREAM_MESH);
    put_count(out, is_default ? CLV_STREAM_NONE : mesh->mMaterialIndex);
    put_count(out, mesh->mNumVertices);
    put_floats(out, mesh->mVertices, 3 * (size_t)mesh->mNumVertices);
    put_count(out, uvs ? mesh->mNumVertices : 0);
    for (unsigned i = 0; uvs && i < mesh->mNumVertices; i++)
        put_floats(out, (const float[]){uvs[i].x, 1 - uvs[i].y}, 2);
    put_count(out, mesh->mNumFaces);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        omissions[CLV_STREAM_LINES] += face->mNumIndices < 3;
        put_count(out, face->mNumIndices);
        for (unsigned i = 0; i < face->mNumIndices; i++)
            put_count(out, face->mIndices[i]);
    }
    omissions[CLV_STREAM_COLORS] += mesh->mColors[0] != nullptr;
}

static void put_nodes(FILE *out, const struct aiNode *root)
{
    typedef struct {
        const struct aiNode *node;
        uint32_t parent;
    } Visit;
    g_autoptr(GArray) visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_array_append_vals(visits, &(Visit){root, CLV_STREAM_NONE}, 1);
    for (uint32_t i = 0; i < visits->len; i++) {
        const Visit visit = g_array_index(visits, Visit, i);
        put_count(out, CLV_STREAM_NODE);
        put_text(out, visit.node->mName.data);
        put_count(out, visit.parent);
        put_floats(out, &visit.node->mTransformation, 12);
        put_count(out, visit.node->mNumMeshes);
        for (unsigned k = 0; k < visit.node->mNumMeshes; k++)
            put_count(out, visit.node->mMeshes[k]);
        for (unsigned k = 0; k < visit.node->mNumChildren; k++)
            g_array_append_vals(visits, &(Visit){visit.node->mChildren[k], i}, 1);
    }
}

static bool says_z_is_up(const struct aiMetadata *data)
{
    for (unsigned i = 0; data && i < data->mNumProperties; i++)
        if (g_str_equal(data->mKeys[i].data, "UpAxis") && data->mValues[i].mType == AI_INT32)
            return *(const int32_t *)data->mValues[i].mData == 2;
    return false;
}

/* assimp scales a COLLADA file to metres at its root, and Cleave rescales nothing. */
static void undo_unit(struct aiMatrix4x4 *root)
{
    const float unit = hypotf(hypotf(root->a1, root->a2), root->a3);
    float *const rows[] = {&root->a1, &root->a2, &root->a3, &root->b1, &root->b2,
                           &root->b3, &root->c1, &root->c2, &root->c3};
    for (size_t i = 0; i < G_N_ELEMENTS(rows) && unit > 0; i++)
        *rows[i] /= unit;
}

static void put_scene(FILE *out, const struct aiScene *scene)
{
    uint32_t omissions[CLV_N_STREAM_OMISSIONS] = {[CLV_STREAM_ANIMATIONS] = scene->mNumAnimations,
                                                  [CLV_STREAM_LIGHTS] =
                                                      scene->mNumLights + scene->mNumCameras};
    if (says_z_is_up(scene->mMetaData))
        put_count(out, CLV_STREAM_Z_UP);
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        put_count(out, CLV_STREAM_IMAGE);
        put_blob(out, texture->pcData, texture->mHeight == 0 ? texture->mWidth : 0);
    }
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        put_material(out, scene, scene->mMaterials[i]);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        put_mesh(out, scene, scene->mMeshes[i], omissions);
    put_nodes(out, scene->mRootNode);
    put_count(out, CLV_STREAM_LEFT_OUT);
    for (int i = 0; i < CLV_N_STREAM_OMISSIONS; i++)
        put_count(out, omissions[i]);
    put_count(out, CLV_STREAM_END);
}

int main(int argc, char **argv)
{
    /* Whatever assimp prints must stay out of the stream. */
    const int stream = dup(STDOUT_FILENO);
    if (argc < 2 || stream < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return EXIT_FAILURE;
    FILE *out = fdopen(stream, "wb");
    if (!out)
        return EXIT_FAILURE;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    (void)signal(SIGXCPU, SIG_DFL);
    set_limit(RLIMIT_CORE, 0);
    allow_for(0);

    Opened opened = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr), 0};
    struct aiFileIO system = {open_file, close_file, (char *)&opened};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION,
                               argc > 2 && g_str_equal(argv[2], CLV_STREAM_OWN_AXES));
    const struct aiScene *scene =
        aiImportFileExWithProperties(argv[1], aiProcess_TransformUVCoords, &system, settings);
    g_autofree char *lower = g_ascii_strdown(argv[1], -1);
    if (scene && g_str_has_suffix(lower, ".dae"))
        undo_unit(&scene->mRootNode->mTransformation);
    if (scene) {
        put_scene(out, scene);
    } else {
        put_count(out, CLV_STREAM_FAILURE);
        put_text(out, aiGetErrorString());
    }
    const bool failed = ferror(out);
    return fclose(out) == 0 && !failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
